"""Games at a real table, where the record is told only some of the racks."""

import random
from collections import Counter

import pytest

import cpsolver
from cpsolver.formats.gcg import write_gcg
from cpsolver.game_record.record import GameRecord, usual_names
from cpsolver.scorekeeping.editing import new_record, with_rules, with_turn, without_last_turn
from cpsolver.scorekeeping.racks import with_rack, with_rack_filled
from cpsolver.scorekeeping.storage import gcg_to_keep, read_kept_game
from tests import oracle
from tests.game.test_game import tiles
from tests.games import ENDINGS, ending_as, faces_of, rules_of, small_game, tiles_of


def text(rack):
    return "".join(rack.elements())


def english(*moves, rack=""):
    record = with_rack(new_record(cpsolver.load_rules(), ["", ""]), 0, rack)
    for move in moves:
        record = with_turn(record, move)
    return record


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(14))
def test_a_random_game(folder, seed, players):
    rules, rng = small_game(seed, copies=(4, 6), racks=(2, 3)), random.Random(seed)
    rules, turns_left = ending_as(rules, ENDINGS[0 if seed < 8 else seed - 7]), None
    own, size = rules_of(rules), rules.rack_size
    bag = rng.sample(sorted(Counter(rules.counts).elements()), sum(rules.counts.values()))
    racks = [Counter(bag.pop() for _ in range(size)) for _ in range(players)]
    record, board, scores, zeros, seen = new_record(own, [""] * players), {}, [0] * players, 0, []
    while (turns_left != 0 if rules.last_turns else all(racks)) and zeros < rules.zeros:
        if rules.last_turns and not bag:
            turns_left = (turns_left or rules.last_turns * players) - 1
        seat = len(seen) % players
        if seat == 0 or rng.random() < 0.3:
            record = with_rack(record, seat, text(racks[seat]))
        known, game = tiles(record.position.rack), record.game
        assert (game.to_move, len(game.bag), record.is_over) == (seat, len(bag), False)
        assert not known - racks[seat]
        assert tiles(record.position.unseen) == rules.unseen(board) - known
        seen.append((board, tuple(scores)))
        plays = sorted(rules.plays(board, racks[seat]), key=lambda play: sorted(play.items()))
        given, back, points, move = Counter(), [], 0, "-"
        if plays and rng.random() < 0.8:
            play = rng.choice(plays)
            given, points, board = oracle.spent(play), rules.score(board, play), board | play
            move = cpsolver.score(game.board, game.board.with_tiles(tiles_of(own, play)))
        elif len(bag) >= size and rng.random() < 0.7:
            given = Counter(back := rng.sample(sorted(racks[seat].elements()), 2))
            move = rng.choice(["-2", f"-{text(given)}"])
        drawn = Counter(bag.pop() for _ in range(min(len(bag), given.total())))
        racks[seat], bag = racks[seat] - given + drawn, back + bag
        scores[seat], zeros = scores[seat] + points, 0 if given and not back else zeros + 1
        record = read_kept_game(gcg_to_keep(with_turn(record, move)), own)
    assert record.is_over
    for seat in range(players):
        record = record if record.is_final else with_rack(record, seat, text(racks[seat]))
    assert list(record.game.scores) == rules.final_scores(scores, list(map(text, racks)))
    (folder / "game.gcg").write_text(write_gcg(record))
    assert cpsolver.check("game.gcg", rules=own).findings == ()
    for turns, then in reversed(list(enumerate(seen))):
        for game in record.up_to(turns).game, (record := without_last_turn(record)).game:
            assert (faces_of(own, game.board.tiles), game.scores) == then


def test_the_tiles_kept_stay_known_and_come_back_with_the_turn():
    record = english("8G CAT", rack="CATSEQZ")
    assert list(map(str, record.game.racks)) == ["EQSZ", ""]
    after_two = with_turn(record, "J8 S")
    assert after_two.events[-1].rack == "S"  # for programs that insist on one
    assert str(without_last_turn(after_two).position.rack) == ""
    assert str(without_last_turn(record).position.rack) == "ACEQSTZ"


def test_an_empty_bag_gives_the_last_rack_away(folder):
    start = next(cpsolver.load_positions("data/examples/endgame.cgp"))
    record = with_turn(GameRecord.starting_at(start, usual_names(2)), "14E ODA")
    assert str(record.position.rack) == "CDEHN"
    record = with_turn(with_turn(record, "3E HEND"), "12G RIFF")
    assert record.game.scores == (382 + 19 + 15 + 2 * 3, 406 + 15)


def test_a_composed_puzzle():
    start = cpsolver.position(after="8G CAT", rack="S", opponent="QI", empty_bag=True)
    record = with_rack(GameRecord.starting_at(start, usual_names(2)), 1, "ZZ")
    record = read_kept_game(gcg_to_keep(record), None)
    record = with_turn(record, "J8 S")
    assert record.game.scores == (6 + 2 * 20, 0)
    kept = read_kept_game(gcg_to_keep(record), None)
    assert str(with_rack(kept.up_to(0), 0, "E").position.unseen) == "ZZ"


def test_an_ending_follows_a_corrected_rack_and_other_values():
    record = with_rack(english(*"------", rack="AAAAAAK"), 1, "EEEEEEQ")
    assert record.game.scores == (-11, -16)
    assert with_rack(record, 1, "EEEEEE").game.scores == (0, 0)
    assert with_rack(record, 1, "EEEEEEE").game.scores == (-11, -7)
    assert with_rules(record, cpsolver.load_rules("french")).game.scores == (-16, -14)


def test_drawing_fills_the_rack_from_what_nobody_holds():
    start = cpsolver.position(rules=rules_of(game := small_game(1, copies=(1, 1), racks=(2, 2))))
    for seed in range(10):
        record = with_rack(
            with_rack(GameRecord.starting_at(start, usual_names(2)), 0, "A"), 1, "BC"
        )
        rack = tiles(with_rack_filled(record, random.Random(seed)).position.rack)
        assert (rack.total(), rack["A"], rack["B"], rack["C"]) == (game.rack_size, 1, 0, 0)


@pytest.mark.parametrize(
    ("moves", "rack", "cause"),
    [
        (["8G DOG"], "CATSEQZ", "lacks DGO"),
        (["8G DOG"], "CATSE", "lacks DGO"),
        (["1A CAT"], "", "start square"),
        (["-8"], "", "from a rack of 7"),
        (["-"] * 7, "", "the game is over"),
        (["CAT"], "", "is not a move"),
    ],
)
def test_what_the_rules_forbid(moves, rack, cause):
    with pytest.raises(cpsolver.Error, match=cause):
        english(*moves, rack=rack)


def test_a_late_rack_and_a_late_exchange_must_fit_the_tiles_left(folder):
    start = next(cpsolver.load_positions("data/examples/endgame.cgp"))
    record = with_turn(GameRecord.starting_at(start, usual_names(2)), "14E ODA")
    with pytest.raises(cpsolver.InputError, match="holds 4"):
        with_rack(record, 0, "FFIRA")
    with pytest.raises(cpsolver.IllegalPlay, match="too few"):
        with_turn(record, "-1")


def test_turns_in_words():
    events = english("swap 8G", "Pass", "exchange qv", "SWAP 3").events
    assert [(each.kind, each.move) for each in events] == [
        ("play", "8G SWAP"),
        ("pass", ""),
        ("exchange", "QV"),
        ("exchange", "3"),
    ]
