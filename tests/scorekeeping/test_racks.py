"""A rack that is corrected, and all that had followed from it."""

import pytest

import cpsolver
from cpsolver.scorekeeping.editing import with_turn
from cpsolver.scorekeeping.racks import with_past_rack, with_rack
from cpsolver.scorekeeping.storage import read_for_editing
from tests.conftest import ROOT
from tests.scorekeeping.test_turns import english

GAME = read_for_editing((ROOT / "data/examples/game.gcg").read_text(), None)


def rack(text):
    return cpsolver.position(rack=text).rack


def test_a_corrected_rack_corrects_the_other_and_the_final_scores():
    true = GAME.up_to(21)
    other, own = true.game.racks
    mine, theirs = next(
        (rack(a), rack(b)) for a in str(own) for b in str(other) if a > b and b not in str(own)
    )
    record = with_rack(true, 1, own - mine + theirs)
    assert record.game.racks[0] == other - theirs + mine
    for _ in range(6):
        record = with_turn(record, "-")
    record = with_rack(record, 1, own)
    assert record.game.racks == (other, own)
    left = zip(true.game.scores, (other, own), strict=True)
    assert record.game.scores == tuple(score - tiles.value for score, tiles in left)
    assert [turn.rack for turn in record.turns[-2:]] == [own, other]


def test_a_last_rack_must_be_off_the_board():
    record = GAME.up_to(21)
    gone = next(
        letter for letter in "QZXJK" if not rack(letter).is_within(sum(record.game.racks, rack("")))
    )
    with pytest.raises(cpsolver.InputError, match=f"cannot hold {gone}"):
        with_rack(record, 1, gone)


def test_a_past_rack_corrects_the_tiles_that_were_kept_from_it():
    record = english("8G CAT", "-", "8G CATS", "-", rack="ACQSTUV")
    record = with_past_rack(record, 0, 0, rack("ACOSTUV"))
    assert [str(turn.rack) for turn in record.turns[::2]] == ["ACOSTUV", "OSUV"]
    assert str(record.written_racks[0]) == "OUV"
    with pytest.raises(cpsolver.InputError, match="cannot have been the rack"):
        with_past_rack(record, 0, 0, rack("AOSTUVW"))
