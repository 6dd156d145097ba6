"""What each writer writes, its reader reads back."""

import random

import numpy as np
import pytest

import cpsolver
from cpsolver.formats.gcg import gcg_move, read_gcg, write_gcg
from cpsolver.formats.move import read_move
from cpsolver.game.alphabet import Tile
from cpsolver.game.history import Event, History
from tests.games import position_of, small_turn


def random_position(rules, seed):
    dice, alphabet = random.Random(seed), rules.alphabet
    squares = dice.sample([square for row in rules.squares for square in row], dice.randint(0, 90))
    tiles = {
        square: Tile(dice.randrange(alphabet.blank), dice.random() < 0.2) for square in squares
    }
    rack = cpsolver.Rack.of(alphabet, dice.sample(list(rules.bag), dice.randint(0, 7)))
    scores = dice.randint(-50, 500), dice.randint(-50, 500)
    return cpsolver.Position(cpsolver.Board(rules, tiles), rack, scores)


@pytest.mark.parametrize("name", cpsolver.presets())
def test_cgp_and_grids(name):
    for seed in range(8):
        position = random_position(rules := cpsolver.load_rules(name), seed)
        assert cpsolver.position(cpsolver.write_cgp(position), rules=rules) == position
        assert (
            cpsolver.position(cpsolver.write_grid(position.board), rules=rules).board
            == position.board
        )


@pytest.mark.parametrize("seed", range(15))
def test_moves(seed):
    game, board, rack = turn = small_turn(seed)
    plays = cpsolver.solve(position_of(*turn), words=game.words, top=None).plays
    assert len(plays) == len(game.plays(board, rack))
    for play in plays:
        for text in (play.notation, gcg_move(play)):
            assert read_move(text, play.board, typed=False) == play.placed


def test_gcg():
    events = (
        Event("north", "play", "ACEHRT?", "8D CHaRT", 24, 24, note="two\nlines"),
        Event("north", "withdrawn", "ACEHRT?", "", -24, 0),
        Event("south", "exchange", "IIIOUVW", "IIUVW", 0, 0),
        Event("north", "pass", "ACEHRT?", "", 0, 0),
        Event("north", "challenge", "ACEHRT?", "", 5, 5),
        Event("north", "out", "", "QV", 28, 33),
        Event("south", "leftovers", "QV", "QV", -14, -14),
        Event("south", "time", "QV", "", -10, -24),
    )
    history = History(events, {"player1": "north North", "title": "Every kind of event"})
    assert read_gcg(write_gcg(history)) == history


def test_leave_values(tmp_path):
    values = cpsolver.load_rules().leaves
    cpsolver.save_leaves(values, tmp_path / "leaves.toml", 'made "here"')
    again = cpsolver.load_rules(leaves=tmp_path / "leaves.toml").leaves
    for part in ("copies", "pairs", "balance"):
        assert np.array_equal(getattr(values, part), getattr(again, part))
