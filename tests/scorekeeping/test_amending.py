"""A turn that is amended in place, challenges, and overtime."""

import random

import pytest

import cpsolver
from cpsolver.scorekeeping.amending import Amendment, with_overtime, with_turn_amended
from cpsolver.scorekeeping.editing import new_record, with_turn, without_last_turn
from cpsolver.scorekeeping.racks import with_rack
from cpsolver.scorekeeping.storage import gcg_to_keep, read_for_editing, read_kept_game
from tests.conftest import ROOT
from tests.games import faces_of, game_of

TEXT = (ROOT / "data/examples/game.gcg").read_text()
GAME = read_for_editing(TEXT, None)
ORACLE = game_of(GAME.rules, [])


def played(*moves, rack=""):
    record = with_rack(new_record(GAME.rules, ["North", "South"]), 0, rack)
    for move in moves:
        record = with_turn(record, move)
    return record


def amended(record, turn, move="", rack="", **challenge):
    """As it is read back from the disk."""
    changed = with_turn_amended(record, turn, Amendment(move, rack, **challenge))
    return read_kept_game(gcg_to_keep(changed), None)


def moves(record):
    return [(turn.play and turn.play.notation, turn.points) for turn in record.turns]


@pytest.mark.parametrize("seed", range(12))
def test_a_misread_tile_rescores_the_whole_game_as_the_oracle_does(seed):
    rng = random.Random(seed)
    turn = rng.choice([n for n, step in enumerate(GAME.turns) if step.play])
    plays = [faces_of(GAME.rules, step.play.placed if step.play else {}) for step in GAME.turns]
    board = {square: face for play in plays for square, face in play.items()}
    square, stray = rng.choice(sorted(plays[turn])), rng.choice(sorted(ORACLE.unseen(board)))
    plays[turn][square] = stray
    before = GAME.turns[turn].play
    tiles = before.placed | {cpsolver.Square(*square): GAME.rules.alphabet.tile(stray)}
    record = amended(GAME, turn, cpsolver.score(before.board, before.board.with_tiles(tiles)))

    board, scores = {}, [0, 0]
    for number, play in enumerate(plays):
        scores[number % 2] += ORACLE.score(board, play) if play else 0
        board |= play
    racks = [[], list(ORACLE.unseen(board).elements())][:: 1 if len(plays) % 2 else -1]
    assert faces_of(GAME.rules, record.game.board.tiles) == board
    assert list(record.game.scores) == ORACLE.final_scores(scores, racks)


def test_later_words_change_with_it_and_so_does_the_leave():
    record = amended(played("8G CAT", "8G CATS", rack="CATOXYZ"), 0, "8G COX", "CATOXYZ")
    assert moves(record) == [("8G COX", 24), ("8G (COX)S", 13)]
    assert (record.game.scores, str(record.game.racks[0])) == ((24, 13), "ATYZ")


@pytest.mark.parametrize(
    ("amendment", "fault"),
    [
        ({"move": "8G CATS"}, r"turn 2, 8G \(CAT\)S, would no longer fit: J8 already holds S"),
        ({"move": "8F CAT"}, "turn 2.*touches no tile"),
        ({"is_withdrawn": True}, "turn 2.*start square"),
        ({"move": "8G DOG", "rack": "CATOXYZ"}, "lacks DG"),
        ({"move": "-", "bonus": 5}, "only a play"),
        ({"is_withdrawn": True, "bonus": 5}, "earns no bonus"),
        ({"bonus": -5}, "from 0"),
    ],
)
def test_what_cannot_be(amendment, fault):
    with pytest.raises(cpsolver.Error, match=fault):
        amended(played("8G CAT", "8G CATS"), 0, **amendment)


def test_a_game_cannot_end_before_its_later_turns():
    with pytest.raises(cpsolver.IllegalPlay, match=r"turn 8 .* would be over"):
        amended(played("8G CAT", "-", "-", "8G CATS", "-", "-", "-", "-"), 3, "-")


def test_a_phony_goes_back_on_the_rack_even_after_a_draw():
    record = with_rack(played("8G ZAX", rack="ZAXCOTE"), 0, "COTEIII")
    record = amended(record, 0, rack="ZAXCOTE", is_withdrawn=True)
    assert (record.game.scores, record.game.board.tiles, len(record.game.bag)) == ((0, 0), {}, 86)
    assert (record.game.to_move, str(record.game.racks[0])) == (1, "ACEOTXZ")
    assert amended(record, 0, rack="ZAXCOTE").game.scores == (38, 0)


def test_a_withdrawn_play_is_rescored_too_and_still_comes_to_nothing():
    record = amended(played("8G CAT", "8G CATZ"), 1, is_withdrawn=True)
    record = amended(with_turn(record, "8G CATS"), 0, "8G COX", bonus=5)
    assert [step.points for step in record.steps] == [24, 5, 22, -22, 13]
    assert cpsolver.check(cpsolver.write_gcg(record)).errors == []


def test_going_out_with_a_phony_reopens_the_game():
    last = GAME.turns[-1]
    record = amended(GAME, len(GAME.turns) - 1, rack=str(last.rack), is_withdrawn=True)
    assert (record.is_over, record.game.scores) == (False, last.game.scores)
    assert record.game.racks[last.seat] == last.rack


def test_a_miscount_that_stood_and_notes_are_left_alone():
    text = ">a: ACT 8G CAT +11 11\n#note hasty\n>b: S 8G ...S +6 6\n>a: X H8 .X +9 30\n"
    record = amended(read_for_editing(text, None), 0, bonus=5)
    assert [step.total for step in record.steps] == [11, 16, 6, 35]
    assert record.events[0].note == "hasty"


def test_overtime_follows_the_ending_and_can_be_changed():
    record = with_overtime(with_overtime(GAME, [10, 20]), [70, 0])
    assert record.game.scores == (449 - 70, 390)
    assert cpsolver.check(cpsolver.write_gcg(record)).errors == []
    assert with_overtime(record, [0, 0]).events == GAME.events
    early = with_overtime(GAME.up_to(len(GAME.turns) - 1), [70, 0])
    finished = with_turn(early, GAME.turns[-1].play)
    assert [each.kind for each in finished.events[-2:]] == ["out", "time"]
    assert finished.game.scores == record.game.scores


def test_taking_a_turn_back_leaves_overtime():
    record = without_last_turn(with_overtime(played("8G CAT", "8G CATS"), [10, 0]))
    assert (record.game.scores, record.game.to_move) == ((0, 0), 1)


def test_an_amendment_of_nothing_changes_nothing_even_in_a_faulty_record():
    text = ">a: ABCDEFG 8G CAT +10 10\n>a: (challenge) +5 85\n#note so\n>b: S 8G ...S +6 6\n"
    record = read_for_editing(text, None)
    assert amended(record, 0, rack="ABCDEFG", bonus=5).events == record.events
    assert str(amended(record, 0, rack="XY", bonus=5).turns[0].rack) == "ACTXY"
    with pytest.raises(cpsolver.IllegalPlay, match="lacks T"):
        amended(record, 0, rack="ABCDEFH")
