"""The squares that the network learns from."""

import numpy as np
import pytest
from cpsolver.data.screenshots import examples

from cpsolver.formats.screenshot import network
from tests.screenshots import FONTS


@pytest.fixture
def drawn(monkeypatch):
    monkeypatch.setattr(examples, "FAMILIES", ("DejaVuSans.", "DejaVuSans-", "DejaVuSerif-"))
    monkeypatch.setattr(examples, "_files", lambda family, _: sorted(FONTS.glob(f"{family}*"))[:1])
    return lambda seed: examples.examples(seed, (FONTS,))


def test_a_seed_always_draws_the_same(drawn):
    assert all(map(np.array_equal, drawn(5), drawn(5)))
    assert not np.array_equal(drawn(5).faces, drawn(6).faces)


def test_the_bundled_weights_read_boards_that_they_were_not_trained_on(drawn):
    contrasts, faces, values = map(
        np.concatenate, zip(*map(drawn, range(10**6, 10**6 + 20)), strict=True)
    )
    outputs = np.split(network._outputs(contrasts / np.float32(200)), [len(network.FACES)], axis=1)
    assert np.mean(outputs[0].argmax(axis=1) == faces) > 0.97
    assert np.mean(outputs[1].argmax(axis=1) == values) > 0.9
