"""Endgames beside plain minimax: passes, stuck tiles, blanks and scoreless turns included."""

from dataclasses import replace

import pytest

import cpsolver
from cpsolver.lookahead.endgame import proof, searcher
from cpsolver.render.look_ahead_text import endgame_verdict
from tests.conftest import ROOT
from tests.games import ENDINGS, faces_of, key_of
from tests.lookahead.endgame.minimax import Minimax, search, small_endgame, stopped, without

EXAMPLE = next(cpsolver.load_positions(ROOT / "data/examples/endgame.cgp"))


def replayed(game, board, mover, other, zeros, line):
    """The oracle's gain over a line, which must be legal and end just where the game does."""
    gain, racks = 0, [mover, other]
    for turn, play in enumerate(line):
        assert all(racks) and zeros < game.zeros
        tiles = faces_of(play.board.rules, play.placed)
        assert not tiles or tiles in game.plays(board, racks[turn % 2])
        score = game.score(board, tiles)
        gain, zeros = gain + (-1) ** turn * score, 0 if tiles else zeros + 1
        board = board | tiles
        racks[turn % 2] = without(racks[turn % 2], tiles)
    assert not all(racks) or zeros == game.zeros
    return gain + Minimax(game).ending(*racks)


@pytest.mark.parametrize("worthless", ["", "ABC"])
@pytest.mark.parametrize("seed", range(60))
def test_every_first_play_has_its_minimax_gain(seed, worthless):
    game, board, mover, other, position = small_endgame(seed, worthless=worthless)
    gains = Minimax(game).gains(board, mover, other, position.scoreless_turns)
    best, every = search(game, position), search(game, position, top=10_000, jobs=1 + seed % 2)
    assert {key_of(first.play): first.gain for first in every.plays} == gains
    assert [first.gain for first in every.plays] == sorted(gains.values(), reverse=True)
    most = max(gains.values())
    for found in (best, every):
        assert (found.status, found.gain, found.bounds) == ("optimal", most, (most, most))
        assert found.line[0] == found.best
        assert replayed(game, board, mover, other, position.scoreless_turns, found.line) == most


@pytest.mark.parametrize("ending", ENDINGS[1:], ids=str)
def test_every_ending_gives_its_own_gains(ending):
    for seed in range(24):
        game, board, mover, other, position = small_endgame(seed, ending=ending)
        zeros, turns = position.scoreless_turns, position.turns_left
        gains = Minimax(game).gains(board, mover, other, zeros, turns=turns)
        best, every = search(game, position), search(game, position, top=10_000)
        assert {key_of(first.play): first.gain for first in every.plays} == gains
        assert (best.status, best.gain) == ("optimal", max(gains.values()))
        assert len(best.line) <= (turns or 99)


def test_the_same_board_and_racks_with_fewer_turns_left_are_another_position():
    """Two plays with a pass between them can lay the same tiles as one play."""
    for seed in range(40):
        game, board, mover, other, position = small_endgame(seed, ending=("none", 3))
        position = replace(position, turns_left=4 + seed % 2, scoreless_turns=0)
        gains = Minimax(game).gains(board, mover, other, turns=position.turns_left)
        every = search(game, position, top=10_000)
        assert {key_of(first.play): first.gain for first in every.plays} == gains


@pytest.mark.parametrize("turns_left", [1, 2])
def test_crossplays_last_turns_on_a_real_board(turns_left):
    """The last turn is worth its highest score, which CP-SAT finds too."""
    text = (ROOT / "data/examples/midgame.txt").read_text()
    racks = {"rack": "DEQUZ", "opponent": "AEINRS?", "empty_bag": True}
    position = cpsolver.position(text, rules="crossplay", turns_left=turns_left, **racks)
    gains = cpsolver.solve(position, "score - reply", top=5).plays
    found = cpsolver.endgame(position, top=5)
    assert [first.gain for first in found.plays] == [play.objective[0] for play in gains]
    assert len(found.line) == turns_left


@pytest.mark.parametrize("seed", range(12))
def test_an_answer_holds_wherever_the_search_is_stopped(seed):
    game, board, mover, other, position = small_endgame(seed)
    gains = Minimax(game).gains(board, mover, other, position.scoreless_turns)
    for allowed in range(20):
        found = stopped("first_to_reach", allowed, game, position, top=2)
        assert allowed or found.status == "time_limit"
        low, high = found.bounds
        assert low <= max(gains.values()) <= high
        assert low <= found.gain <= high
        spread = position.scores[0] - position.scores[1] + max(gains.values())
        assert found.result in (None, "win" if spread > 0 else "loss" if spread else "tie")
        assert all(p.bounds[0] <= gains[key_of(p.play)] <= p.bounds[1] for p in found.plays)
        gain = replayed(game, board, mover, other, position.scoreless_turns, found.line)
        assert low < high or gain == low


def test_with_no_time_there_is_still_a_line_and_true_bounds():
    found = cpsolver.endgame(EXAMPLE, time_limit=0)
    assert (found.status, found.line[0]) == ("time_limit", found.best)
    assert found.bounds[0] < cpsolver.endgame(EXAMPLE).gain < found.bounds[1]


def test_the_winner_is_proven_and_told_before_the_margin(monkeypatch):
    def out_of_nodes(*_):
        raise searcher.OutOfNodes

    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(proof.EndgameProver, "_prove", out_of_nodes)
    monkeypatch.setattr(proof.EndgameProver, "_tighten_bounds", stop)
    for lead, result in [(-10, "win"), (-40, "loss")]:  # the best play gains 25
        with pytest.raises(cpsolver.Interrupted) as stop_seen:
            cpsolver.endgame(replace(EXAMPLE, scores=(400 + lead, 400)))
        found = stop_seen.value.so_far
        assert (found.status, found.result) == ("time_limit", result)
        assert f"a proven {result}" in endgame_verdict(found)


def test_threads_and_little_memory_give_the_same_values(monkeypatch):
    expected = [first.gain for first in cpsolver.endgame(EXAMPLE, top=5).plays]
    assert [first.gain for first in cpsolver.endgame(EXAMPLE, top=5, jobs=3).plays] == expected
    usual, clearings = searcher.SharedMemory.__init__, []

    def cramped(self, *arguments):
        usual(self, *arguments)
        self.plays, self._most_lines = 12_000, 256

    def clear(self, usual=searcher.Searcher._clear_plays):
        clearings.append(usual(self))

    monkeypatch.setattr(searcher.SharedMemory, "__init__", cramped)
    monkeypatch.setattr(searcher.Searcher, "_clear_plays", clear)
    monkeypatch.setattr(searcher, "_FEWEST_NODES", 1)
    assert [first.gain for first in cpsolver.endgame(EXAMPLE, top=5).plays] == expected
    assert clearings


@pytest.mark.parametrize("seed", range(20))
def test_given_plays_and_conditions(seed):
    game, board, mover, other, position = small_endgame(seed)
    gains = Minimax(game).gains(board, mover, other, position.scoreless_turns)
    short = search(game, position, require="tiles <= 1", top=10_000)
    assert {key_of(p.play): p.gain for p in short.plays} == {
        play: gain for play, gain in gains.items() if len(play) <= 1
    }
    given = [first.play for first in short.plays[-2:]]
    again = search(game, position, play=given)
    assert {(p.play, p.gain) for p in again.plays} == {(p.play, p.gain) for p in short.plays[-2:]}
    nothing = search(game, position, require=["score >= 0", "tiles > 3"])
    assert (nothing.status, nothing.conflict) == ("no_play", ("tiles > 3",))


def test_a_rack_built_by_hand_is_held_to_the_limit():
    with pytest.raises(cpsolver.InputError, match="the rack is over the limit of 7"):
        cpsolver.endgame(replace(EXAMPLE, rack=EXAMPLE.rack + EXAMPLE.unseen))


def test_a_player_who_passes_may_still_play_after_a_pass_in_reply():
    position = cpsolver.position(after="8G CAT", rack="S", opponent="V", empty_bag=True)
    found = cpsolver.endgame(position, play="-", words=cpsolver.load_words(["CAT", "CATS"]))
    assert (found.gain, [play.notation for play in found.line]) == (14, ["-", "-", "8G (CAT)S"])


def test_the_text_sums_up_the_passes_that_end_a_line(cli):
    arguments = "--after", "8G CAT", "--rack", "Q", "--opponent", "V", "--empty-bag"
    assert "6 passes" in cli("endgame", *arguments).out
