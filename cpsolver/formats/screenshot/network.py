"""The small convolutional network that says what one square shows. data/screenshots trains it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from cpsolver.formats.settings import data_folder

Floats = NDArray[np.floating[Any]]

SIDE = 48  # pixels of a square, as the network sees it

# The first output is the face. It is a letter, a premium's label under its mark in a layout,
# nothing at all, or something else, such as a star or a button.
LETTERS = (
    *"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    *("CH", "LL", "L·L", "NY", "QU", "RR", *"ÄÅÆÇÑÓÖØÜĄĆĘĞİŁŃŚŞŹŻ"),
    *"ابپتثجچحخدذرزژسشصضطظعغفقکگلمنوهی",
)
LABELS = tuple(f"label {mark}" for mark in "dtqDTQ")
NOTHING, OTHER = "nothing", "other"
FACES = (*LETTERS, *LABELS, NOTHING, OTHER)

# The second output is the printed value. A blank may be marked instead, as by a ring.
NO_VALUE, MARKED = "no value", "marked"
VALUES = (*map(str, range(11)), NO_VALUE, MARKED)

CONVOLUTIONS = ((32, 5, 2), (48, 3, 2), (64, 3, 1), (96, 3, 2), (96, 3, 1), (128, 3, 2))
"""Each layer's channels, kernel size and stride. Two dense layers follow."""

_BATCH = 16  # squares at a time, so that the patches stay in the processor's cache
_MIDDLE = slice(SIDE // 8, -SIDE // 8)
_LEAST_CONTRAST, _SAME_COLOUR = 30, 15  # distances in YCbCr


class Box(NamedTuple):
    """A part of a picture, in pixels."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True)
class Appearance:
    """What a square shows: the chance of each of `FACES` and of `VALUES`, and its colours."""

    faces: Floats
    values: Floats
    colour: Floats  # the median, in YCbCr
    rim: Floats  # the same towards its corners, where a disc on a blank does not reach
    patches: Floats  # the mean colours of its middle, cut into four by four

    def chance(self, *faces: str) -> float:
        return float(sum(self.faces[FACES.index(face)] for face in faces))

    @property
    def lettered(self) -> float:
        """The chance that it shows any letter."""
        return float(self.faces[: len(LETTERS)].sum())


def look_at(picture: Image.Image, boxes: Sequence[Box]) -> list[Appearance]:
    """What each box of a picture shows."""
    appearances: list[Appearance] = []
    for first in range(0, len(boxes), _BATCH):
        pixels = cut_out(picture, boxes[first : first + _BATCH])
        faces, values = np.split(_outputs(contrasts_in(pixels)), [len(FACES)], axis=1)
        rims = np.median(pixels[:, [5, -6]][:, :, np.r_[7:13, -13:-7]], axis=(1, 2))
        patches = pixels[:, 8:-8, 8:-8].reshape(-1, 4, 8, 4, 8, 3).mean(axis=(2, 4))
        colours = _medians(pixels), rims, patches.reshape(-1, 16, 3)
        appearances += map(Appearance, _softmax(faces), _softmax(values), *colours)
    return appearances


def tiles_show_values(squares: Iterable[Appearance]) -> bool:
    """Whether most of the tiles among these show a value, so that one without is a blank."""
    none = VALUES.index(NO_VALUE)
    return sum(1 - 2 * float(each.values[none]) for each in squares if each.lettered > 0.5) >= 0


def have_one_colour(squares: Sequence[Appearance]) -> NDArray[np.bool_]:
    """For each pair of squares, whether their colours are nearly the same."""
    colours = np.array([each.colour for each in squares])
    return np.asarray(np.linalg.norm(colours[:, None] - colours, axis=2) < _SAME_COLOUR)


def cut_out(picture: Image.Image, boxes: Sequence[Box]) -> Floats:
    """The pixels of each box in YCbCr, at the network's size."""
    squares = [picture.resize((SIDE, SIDE), box=_within(picture, box)) for box in boxes]
    return np.array([square.convert("YCbCr") for square in squares], np.float32)


def contrasts_in(pixels: Floats) -> Floats:
    """The network's input: how far each pixel is from its square's median colour.

    That makes light and dark themes alike.
    """
    colours = _medians(pixels)[:, None, None]
    # JPEG keeps less of the hue than of the brightness.
    distances = np.sqrt(np.square(pixels - colours) @ np.array([1, 0.4, 0.4], np.float32))
    ink = np.percentile(distances[:, _MIDDLE, _MIDDLE], 98, axis=(1, 2), keepdims=True)
    contrasts = np.minimum(distances / np.maximum(ink, _LEAST_CONTRAST), 1.25)
    return np.asarray(contrasts, np.float32)


def _medians(pixels: Floats) -> Floats:
    return np.asarray(np.median(pixels[:, 3:-3:2, 3:-3:2], axis=(1, 2)))


def _within(picture: Image.Image, box: Box) -> Box:
    right, bottom = min(box.right, picture.width), min(box.bottom, picture.height)
    return Box(max(box.left, 0), max(box.top, 0), right, bottom)


def _outputs(contrasts: Floats) -> Floats:
    *convolutions, hidden, last = _layers()
    signal = contrasts[..., None]
    for (weights, bias), (_, size, stride) in zip(convolutions, CONVOLUTIONS, strict=True):
        margin = (size // 2, size // 2)
        padded = np.pad(signal, ((0, 0), margin, margin, (0, 0)))
        windows = sliding_window_view(padded, (size, size), (1, 2))[:, ::stride, ::stride]
        patches = windows.transpose(0, 1, 2, 4, 5, 3).reshape(-1, len(weights))
        signal = np.maximum(patches @ weights + bias, 0).reshape(*windows.shape[:3], -1)
    signal = np.maximum(signal.reshape(len(signal), -1) @ hidden[0] + hidden[1], 0)
    return signal @ last[0] + last[1]


@cache
def _layers() -> list[tuple[Floats, Floats]]:
    """Each layer's weights, as a matrix of inputs by outputs, and its bias."""
    with np.load(data_folder() / "screenshots" / "weights.npz") as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _softmax(outputs: Floats) -> Floats:
    odds: Floats = np.exp(outputs - outputs.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
