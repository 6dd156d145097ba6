"""Pre-endgames beside plain minimax over every order of the unseen tiles."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations, permutations
from statistics import fmean

import pytest

import cpsolver
from cpsolver.lookahead.endgame import searcher
from tests.conftest import ROOT
from tests.games import ENDINGS, key_of
from tests.lookahead.endgame.minimax import Minimax, search, small_endgame, stopped

NAMES = {0: "loss", 0.5: "tie", 1: "win"}
[REAL] = cpsolver.load_positions(ROOT / "data/examples/game.gcg", turn=19)


def without(tiles, drawn):
    return "".join(sorted((Counter(tiles) - Counter(drawn)).elements()))


def name_of(play):
    return "".join(sorted(str(play.exchanged))) if play.exchanged else key_of(play)


def results(game, board, mover, unseen, position):
    """By turn, its best lists of results: the bag, the other rack and the win, for each order."""
    minimax, bag, zeros = Minimax(game), position.bag_size, position.scoreless_turns
    lead, known = position.scores[0] - position.scores[1], str(position.opponent or "")
    orders = ["".join(order) for order in permutations(without(unseen, known), bag)]

    def listed(gains_against):
        deals = [(order, without(unseen, order)) for order in orders]
        gains = [(*deal, lead + gain) for deal in deals for gain in gains_against(*deal)]
        return [(order, other, (spread > 0) + (spread == 0) / 2) for order, other, spread in gains]

    def after(play, order, other):
        return [minimax.gain(board, play, mover, other, zeros, order)]

    def after_exchanging(tiles, order, other):
        rack = without(mover + order[: len(tiles)], tiles)
        bags = map("".join, permutations(order[len(tiles) :] + tiles))
        return [minimax.gain(board, {}, rack, other, zeros, each) for each in bags]

    def after_a_blind_pass(later, order, other):
        """The mover has settled on what to do if the other player passes too."""
        if zeros + 1 == game.zeros:
            return [minimax.ending(mover, other)]
        replies = [
            -minimax.gain(board, p, other, mover, 0, order) for p in game.plays(board, other)
        ]
        return [min([minimax.gain(board, later, mover, other, game.zeros - 1, order), *replies])]

    plays = game.plays(board, mover)
    found = {frozenset(play.items()): [listed(partial(after, play))] for play in [{}, *plays]}
    for size in range(1, position.rules.most_exchanged(bag) + 1):
        for tiles in map("".join, combinations(mover, size)):
            found[tiles] = [listed(partial(after_exchanging, tiles))]
    if bag == 1:
        later = [{}, *plays] if zeros + 2 < game.zeros else [{}]
        found[frozenset()] = [listed(partial(after_a_blind_pass, play)) for play in later]
    return {
        turn: [each for each in lists if share(each) == max(map(share, lists))]
        for turn, lists in found.items()
    }


def share(listed):
    return fmean(win for *_, win in listed)


def draws(listed):
    """The ways to draw each set of tiles, whatever their order, with its result."""
    orders = Counter(("".join(sorted(order)), NAMES[win]) for order, _, win in listed)
    return {draw: ways // len([*permutations(draw[0])]) for draw, ways in orders.items()}


def setting_for(seed, bag, exchanges=False):
    *setting, position = small_endgame(seed, bag, ending=ENDINGS[seed % 9 if seed % 2 else 0])
    if exchanges:
        position = position.under(replace(position.rules, exchange_limit=1))
    known = setting[3][-1] if seed % 7 == 3 else None
    return *setting, cpsolver.position(position, opponent=known)


CASES = [(seed, 1, False) for seed in range(60)] + [(seed, 2, False) for seed in range(20)]
CASES += [(seed, 3, False) for seed in range(4)] + [(n, 1 + n % 2, True) for n in range(12)]


@pytest.mark.parametrize(("seed", "bag", "exchanges"), CASES)
def test_every_turn_has_its_minimax_share(seed, bag, exchanges):
    game, *_, position = setting = setting_for(seed, bag, exchanges)
    expected = results(*setting)
    best, every = search(game, position), search(game, position, top=10_000, jobs=1 + seed % 2)
    shares = {turn: share(lists[0]) for turn, lists in expected.items()}
    assert {name_of(first.play): first.win for first in every.plays} == shares
    assert [first.win for first in every.plays] == sorted(shares.values(), reverse=True)
    assert [first.bounds for first in best.plays] == [(max(shares.values()),) * 2]
    for first in every.plays:
        found = {("".join(sorted(str(d.drawn))), d.result): d.ways for d in first.outcomes}
        has_draws = not first.play.exchanged and bag <= max(1, len(first.play.placed))
        assert found in (map(draws, expected[name_of(first.play)]) if has_draws else [{}])
    for found in (best, every):
        is_sure = found.plays[0].win == 1 and len(found.best.placed) >= bag
        is_proven = is_sure or (bag == 1 and not exchanges)
        assert (found.status, found.not_weighed) == ("optimal" if is_proven else "estimated", 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_bounds_hold_wherever_the_search_is_stopped(seed):
    game, *_, position = setting = setting_for(seed, 2)
    shares = {turn: share(lists[0]) for turn, lists in results(*setting).items()}
    for allowed in (0, 3, 10, 30, 60):
        found = stopped("results_on", allowed, game, position, top=10_000)
        assert len(found.plays) == len(shares)
        for first in found.plays:
            low, high = first.bounds
            assert low <= shares[name_of(first.play)] <= high
            assert low <= first.win <= high


def test_given_turns_and_conditions_need_not_empty_the_bag():
    game, *_, position = setting = setting_for(0, 2, exchanges=True)
    shares = {turn: share(lists[0]) for turn, lists in results(*setting).items()}
    swap = f"-{str(position.rack)[0]}"
    given = search(game, position, play=["-", swap])
    assert {name_of(p.play): p.win for p in given.plays} == {
        turn: shares[turn] for turn in (frozenset(), swap[1:])
    }
    assert given.not_weighed == len(shares) - 2
    no_tiles = search(game, position, require="tiles == 0", top=99)
    assert {name_of(p.play) for p in no_tiles.plays} == {
        turn for turn in shares if isinstance(turn, str) or not turn
    }


def test_with_no_time_every_turn_still_has_an_estimate():
    found = cpsolver.endgame(REAL, time_limit=0, top=10_000)
    assert (found.status, REAL.bag_size > 1) == ("estimated", True)
    assert len(found.plays) == len(cpsolver.solve(REAL, top=None).plays) + 1
    wins = [first.win for first in found.plays]
    assert wins == sorted(wins, reverse=True) and wins[0] > wins[-1]


def test_with_little_memory_the_shares_are_the_same(monkeypatch):
    game, *_, position = setting_for(2, 2)
    expected = [first.win for first in search(game, position, top=99).plays]
    usual, clear, clearings = searcher.SharedMemory.__init__, searcher.Searcher._clear_plays, []

    def cramped(self, *arguments):
        usual(self, *arguments)
        self.plays = 100

    monkeypatch.setattr(searcher.SharedMemory, "__init__", cramped)
    monkeypatch.setattr(searcher.Searcher, "_clear_plays", lambda x: clearings.append(clear(x)))
    monkeypatch.setattr(searcher, "_FEWEST_NODES", 1)
    assert [first.win for first in search(game, position, top=99).plays] == expected
    assert clearings


def test_simulate_hands_over_unless_a_simulation_is_asked_for():
    game, *_, position = setting_for(2, 2)
    exact = search(game, position, top=10_000).plays
    found = cpsolver.simulate(position, words=game.words, top=1, play=exact[-1].play, time_limit=99)
    assert [first.win for first in found.plays] == [exact[0].win, exact[-1].win]
    for asked in ({"rollouts": 2}, {"plies": 1}):
        assert isinstance(
            cpsolver.simulate(position, words=game.words, **asked), cpsolver.Simulation
        )


@pytest.mark.parametrize("seed", [2, 8, 12])
def test_the_inferred_share_weighs_each_deal_by_its_leaves(seed):
    game, board, mover, unseen, position = setting_for(seed, 2, exchanges=True)
    kept = cpsolver.infer(position, last="-1", words=game.words).kept  # the leave is one tile
    ratios = {tile: chance / unseen.count(tile) for tile, chance in kept.items()}
    expected = results(game, board, mover, unseen, position)
    found = search(game, position, last="-1", top=10_000)
    for first in found.plays:
        [listed] = expected[name_of(first.play)]
        weights = [sum(map(ratios.get, other)) for _, other, _ in listed]
        assert first.win == share(listed)
        inferred = fmean([win for *_, win in listed], weights)
        assert first.win_inferred == pytest.approx(inferred, abs=1e-3)
