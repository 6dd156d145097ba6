"""Inference beside Bayes' rule by brute force, with the weights that docs/inference.md states."""

import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

import cpsolver
from cpsolver.lookahead.inference.reader import RackReader
from tests import oracle
from tests.conftest import ROOT
from tests.games import faces_of, position_of, random_leaves, rules_of, small_game

GAME = small_game(8, side=(7, 7), copies=(5, 6), blanks=(1, 1), racks=(4, 4), words=(60, 60))
VALUES = random_leaves(rules_of(GAME), 0)
START = position_of(GAME, {}, "").under(replace(rules_of(GAME), leaves=VALUES))
WORDS = cpsolver.load_words(GAME.words, START.rules)
MEAN_VALUE = fmean(GAME.values.get(tile, 0) for tile in Counter(GAME.counts).elements())
EXAMPLE = ROOT / "data/examples/game.gcg"


def text(tiles):
    return "".join(sorted(tiles.elements() if isinstance(tiles, Counter) else tiles))


@cache
def worth(leave):
    return VALUES.points(cpsolver.position(START, rack=leave).rack)


@cache
def turns(board, rack):
    """The score plus leave of every turn, and whether it is a bingo."""
    board, plays = dict(board), GAME.plays(dict(board), rack)
    found = [
        (GAME.score(board, p) + worth(text(Counter(rack) - oracle.spent(p))), len(p) == 4)
        for p in plays
    ]
    return found + [(worth(text(kept)), False) for n in range(4) for kept in combinations(rack, n)]


def weight(board, rack, score, leave):
    every, made = turns(oracle.key(board), text(rack)), score + worth(text(leave))
    usual = max(value for value, is_bingo in every if not is_bingo)
    bingo = 0.22 if max(every)[0] > max(made, usual) else 1
    habits = 0.855 ** (sum(GAME.values.get(x, 0) for x in rack) / MEAN_VALUE) * 0.63 ** (
        len(rack) - len(set(rack))
    )
    return (1 + max(0, usual - made) / 7) ** -4.2 * bingo * habits


def weight_of_play(play, leave):
    board, tiles = (faces_of(START.rules, each) for each in (play.board.tiles, play.placed))
    return weight(board, leave + text(oracle.spent(tiles)), play.score, leave)


def chances_kept(weights):
    total = sum(weights.values())
    tiles = {tile for leave in weights for tile in leave}
    return {x: sum(w for leave, w in weights.items() if x in leave) / total for x in tiles}


def leaves_from(position, size):
    known = str(position.opponent or "")
    rest = combinations(str(position.hidden), size - len(known))
    return Counter(text(known + "".join(each)) for each in rest)


def played(seed, number):
    """A game after so many plays of two tiles each."""
    game = cpsolver.new_game(START, seed=seed)
    for _ in range(number):
        game = game.after(cpsolver.solve(game.position, require="tiles == 2", words=WORDS).best)
    return game


@pytest.mark.parametrize(("seed", "known"), [(0, ""), (1, ""), (2, "A"), (3, "")])
def test_the_chances_after_a_play(seed, known):
    game = played(seed, 2)
    position, play = cpsolver.position(game.position, opponent=known), game.turns[-1].play
    found = cpsolver.infer(position, words=WORDS)
    leaves = leaves_from(position, 2)
    weights = {leave: ways * weight_of_play(play, leave) for leave, ways in leaves.items()}
    for said, expected in [(found.kept, weights), (found.prior, leaves)]:
        assert {x: p for x, p in said.items() if p} == pytest.approx(
            chances_kept(expected), abs=1e-4
        )
    assert text(str(found.leaves[0].leave)) == max(weights, key=weights.get)
    typed = cpsolver.position(cpsolver.write_cgp(position), rules=position.rules)
    assert cpsolver.infer(typed, last=play.notation, words=WORDS).kept == found.kept


def test_the_chances_after_an_exchange():
    position = played(0, 1).position
    board, weights = faces_of(START.rules, position.board.tiles), Counter()
    for rack, ways in leaves_from(position, 4).items():
        for leave in combinations(rack, 3):
            weights[text(leave)] += ways * weight(board, rack, 0, leave)
    found = cpsolver.infer(position, last="-1", words=WORDS)
    assert (found.size, found.last) == (3, "-1")
    assert dict(found.kept) == pytest.approx(chances_kept(weights), abs=0.05)


def test_the_turn_before_counts_too(monkeypatch):
    monkeypatch.setattr("cpsolver.lookahead.inference.reader._SPLITS", 300)
    game = played(0, 3)
    first, _, last = (turn.play for turn in game.turns)
    weights = {}
    for leave, ways in leaves_from(game.position, 2).items():
        before = fmean(
            weight_of_play(first, text(x)) for x in combinations(leave + str(last.spent), 2)
        )
        weights[leave] = ways * weight_of_play(last, leave) * before**0.6
    found = cpsolver.infer(game.position, words=WORDS)
    assert dict(found.kept) == pytest.approx(chances_kept(weights), abs=0.01)
    alone = cpsolver.infer(game.position, last=last, words=WORDS)
    assert dict(alone.kept) != pytest.approx(dict(found.kept), abs=0.02)


def test_the_listed_leaves_do_not_owe_their_chances_to_the_luck_of_the_sample():
    [position] = cpsolver.load_positions(EXAMPLE, turn=9)
    position, words = replace(position, other_turns=position.other_turns[:1]), cpsolver.load_words()
    every = RackReader(position, words, sample=20_000).leaves
    exact = dict(zip(map(tuple, every.tiles.tolist()), every.chances, strict=True))
    for leave, chance in cpsolver.infer(position).leaves:
        assert chance == pytest.approx(exact[tuple(leave)], rel=0.2)


def test_a_pass_tells_nothing_and_a_known_rack_holds_the_leave(caplog):
    position = cpsolver.position(after="8G QI", rack="AEINRST")
    passed = cpsolver.infer(position, last="-")
    assert (passed.kept, passed.leaves) == (passed.prior, ())
    assert not cpsolver.simulate(position, last="-", infer=True, top=1, rollouts=1).is_inferred
    known = cpsolver.infer(cpsolver.position(position, opponent="BCDFGVW"), last="-3")
    assert {tile for tile, chance in known.kept.items() if chance} <= set("BCDFGVW")
    unmarked = cpsolver.position(after=["8G CAT", "I7 ETA"], rack="AEINRST")
    cpsolver.infer(
        cpsolver.position(unmarked, after="9I AXE"), last="9I AXE", words=["CAT", "ETA", "AXE"]
    )
    assert "the board before it had ET" in caplog.text


def test_a_simulation_deals_the_inferred_leaves():
    position = played(0, 2).position
    options = {"words": WORDS, "plies": 1, "play": "-"}

    def equity(rollouts, infer, opponent=None):
        start = cpsolver.position(position, opponent=opponent)
        found = cpsolver.simulate(start, rollouts=rollouts, infer=infer, **options)
        assert found.is_inferred == infer
        return found.plays[0].equity

    leaves = cpsolver.infer(position, words=WORDS).leaves
    expected = sum(chance * equity(2000, False, leave) for leave, chance in leaves)
    error = abs(equity(8000, False) - expected) / 4
    assert equity(8000, True) == pytest.approx(expected, abs=error)


def test_a_game_shows_the_turns_and_hides_the_tiles():
    record = cpsolver.load_game(
        "#player1 a a\n#player2 b b\n>a: ACEHRTV 8G CAT +10 10\n>b: IIOUUVW -UUVW +0 0\n"
        ">a: EHQRSUV 8G ...SQ +16 26\n>a: EHQRSUV -- -16 10\n>b: AEIIORT -2 +0 0\n"
    )
    seen = [cpsolver.position(record, turn=n).other_turns for n in range(1, 6)]
    names = [[turn.notation for turn in turns] for turns in seen]
    assert names == [[], ["8G CAT"], ["-4"], ["-", "8G CAT"], ["-2", "-4"]]
    assert not any(t.play.leave or t.play.exchanged for turns in seen for t in turns)
    withdrawn = cpsolver.infer(cpsolver.position(record, turn=4))
    assert (withdrawn.size, withdrawn.kept["Q"], withdrawn.kept["S"]) == (7, 1, 1)
    assert not cpsolver.position(record, after="8G CATS").other_turns


@pytest.mark.parametrize("turn", [10, 22, 25])
def test_after_a_bingo_or_with_the_bag_empty(cli, turn):
    record = cpsolver.load_game(EXAMPLE)
    kept = record.rack_after(turn - 2) - record.turns[turn - 2].play.spent
    found = json.loads(cli("infer", EXAMPLE, "--turn", turn, "--json").out)
    assert (found["status"], found["size"]) == ("estimated", len(kept))
    assert str(kept) in [each["leave"] for each in found["leaves"]]
    assert "the other player kept" in cli("infer", EXAMPLE, "--turn", turn).out


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ([], "give it with --last"),
        (["--last", "8G DOGS"], "G8 already holds C"),
        (["--last", "8G CATSUP"], "K8 holds no tile"),
        (["--last", "8G CATS"], "mark each tile that it was played through"),
        (["--last", "8G (CATS)"], "no tile is placed"),
        (["--last", "-8"], "a rack holds only 7"),
        (["--last", "-1", "--scores", "1/2/3"], "two players"),
    ],
)
def test_a_last_move_that_cannot_be_is_refused(cli, last, message):
    ran = cli("infer", "--after", "8G CAT", "--after", "J8 SO", "--rack", "AEINRTU", *last)
    assert (ran.status, message in ran.err) == (2, True), ran.err


def test_a_simulation_is_blind_unless_asked(cli):
    def is_inferred(*options):
        ran = cli("simulate", EXAMPLE, "--turn=9", "--top=1", "--rollouts=1", "--json", *options)
        return json.loads(ran.out)["is_inferred"]

    last = "--last=M11 L(I)SP"
    ways = [], ["--infer"], [last], [last, "--no-infer"]
    assert [is_inferred(*options) for options in ways] == [False, True, True, False]
    unknown = cli("simulate", "--after=8G CAT", "--rack=AEINRST", "--infer")
    assert (unknown.status, "give it with --last" in unknown.err) == (2, True)


def test_a_review_reads_the_other_rack_if_asked():
    record = cpsolver.load_game(EXAMPLE).up_to(2)
    blind, reading = (cpsolver.review(record, by="win", rollouts=9, infer=x) for x in (False, True))
    assert [a.win == b.win for a, b in zip(blind.turns, reading.turns, strict=True)] == [
        True,
        False,
    ]
