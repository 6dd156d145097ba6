"""Decoding a picture."""

import io
import struct
import warnings

from PIL import Image, ImageOps

from cpsolver import limits
from cpsolver.errors import InputError
from cpsolver.formats.files import picture_format

_FORMATS = ("PNG", "JPEG", "WebP")


def decoded(content: bytes) -> Image.Image:
    """The picture in RGB, upright, and on white where it is transparent."""
    if (kind := picture_format(content)) not in _FORMATS:
        cause = f"is a {kind} picture, which cannot be read" if kind else "is not a picture"
        raise InputError(f"{cause}: save or export the screenshot as PNG, JPEG or WebP")
    if len(content) > limits.SCREENSHOT_BYTES:
        raise InputError(f"is over the limit of {limits.SCREENSHOT_BYTES:,} bytes")
    try:
        # Pillow warns of a damaged EXIF tag, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=_FORMATS)
            if picture.width * picture.height > limits.SCREENSHOT_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(picture)
    except Image.DecompressionBombError:
        most = limits.SCREENSHOT_PIXELS
        raise InputError(f"is over the limit of {most:,} pixels: crop or shrink it") from None
    except (OSError, SyntaxError, TypeError, ValueError, struct.error):
        raise InputError(f"is a damaged {kind} picture, or was cut short: save it again") from None
    if not upright.has_transparency_data:
        return upright.convert("RGB")
    white = Image.new("RGBA", upright.size, "white")
    return Image.alpha_composite(white, upright.convert("RGBA")).convert("RGB")
