"""One pre-endgame: its turns, its stages, and the answer as it stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

import numpy as np

from cpsolver import limits
from cpsolver.analysis import Analysis
from cpsolver.game import Play, Rack
from cpsolver.game.results import DrawResult, Endgame, EndgameStatus, FirstPlay, GameResult
from cpsolver.lookahead.endgame.first_turns import FirstTurns
from cpsolver.lookahead.endgame.searcher import RootPlays, Searcher
from cpsolver.lookahead.inference.likely_leaves import can_infer
from cpsolver.lookahead.inference.reader import RackReader
from cpsolver.lookahead.playout.driver import too_large
from cpsolver.lookahead.playout.rollout_runner import RolloutRunner
from cpsolver.runtime.clock import Clock
from cpsolver.runtime.threads import Report
from .estimates import Estimates
from .search import PreEndgameSearch
from .tally import Tally, tallies_for

_RESULTS = get_args(GameResult)


class PreEndgameRun:
    """Ranks some `turns`, of which it lists the `top` ones and those `kept`, by their numbers."""

    def __init__(
        self,
        analysis: Analysis,
        turns: FirstTurns,
        every: RootPlays,
        searchers: Sequence[Searcher],
        top: int,
        kept: Sequence[int] = (),
    ) -> None:
        self._position, self._lexicon = position, lexicon = analysis.position, analysis.lexicon
        self._turns, self._top, self._kept, self._threads = turns, top, kept, len(searchers)
        self._tallies = tallies_for(position, turns, every.plays, every.endgame.passes)
        self._estimates = Estimates(self._tallies, kept)
        self._search = PreEndgameSearch(self._tallies, self._estimates, top, kept, searchers)
        is_read = can_infer(position) and not too_large(position.rules)
        self._leaves = RackReader(position, lexicon).leaves if is_read else None

    def run(self, clock: Clock, report: Report, is_brief: bool) -> None:
        if not too_large(self._position.rules):
            runner = RolloutRunner(self._position, self._lexicon, limits.PLIES, self._threads)
            self._estimates.roll_out(self._position, self._turns, runner, clock, report)
        self._search.run(clock, report, is_brief and self._position.bag_size > 1)

    def so_far(self, seconds: float, in_full: bool) -> Endgame:
        """The answer as it stands. Only `in_full` has it the figures that are slow to work out."""
        with self._search.lock:
            plays = tuple(self._first_plays(in_full)) if self._estimates.are_made else ()
        found = Endgame(self._position, "estimated", seconds, plays)
        return replace(found, status=self._status(found))

    def _status(self, found: Endgame) -> EndgameStatus:
        position, plays, is_finished = self._position, found.plays, self._search.is_finished
        if not plays or (position.bag_size == 1 and not is_finished):
            return "time_limit"
        is_sure = plays[0].bounds[0] == 1 and len(plays[0].play.placed) >= position.bag_size
        are_true = found.is_true_chance(Play(position.board))  # if a pass's is, every turn's is
        return "optimal" if is_sure or are_true else "estimated"

    def _first_plays(self, in_full: bool) -> Iterator[FirstPlay]:
        shares, by_turn = self._estimates.shares(), dict[int, list[int]]()
        for number in self._estimates.ranked().tolist():
            by_turn.setdefault(self._tallies[number].turn, []).append(number)
        for rank, (turn, numbers) in enumerate(by_turn.items()):
            if rank < self._top or turn in self._kept:
                tally, win = self._tallies[numbers[0]], float(shares[numbers[0]])
                bounds = tally.bounds[0], max(self._tallies[n].bounds[1] for n in numbers)
                first = FirstPlay(
                    self._turns.refereed(turn, self._position, self._lexicon),
                    bounds,
                    win=win,
                    deals=len(tally.results),
                )
                if in_full:
                    first = replace(
                        first,
                        outcomes=self._outcomes(tally),
                        win_inferred=self._inferred(tally, win),
                    )
                yield first

    def _outcomes(self, tally: Tally) -> tuple[DrawResult, ...]:
        """The proven result for each set of tiles in the bag, if nothing else can change it."""
        position, deals = self._position, tally.deals
        if deals.exchanged or not (deals.empties_the_bag or position.bag_size == 1):
            return ()
        proven = {
            deals.listed[n].drawn or deals.listed[n].bag: tally.results[n] for n in tally.proven
        }
        return tuple(
            DrawResult(
                Rack.of(position.rules.alphabet, tiles),
                ways,
                _RESULTS[proven[tiles]] if tiles in proven else None,
            )
            for tiles, ways in position.hidden.subsets(position.bag_size)
        )

    def _inferred(self, tally: Tally, win: float) -> float | None:
        """The share, moved as far as the other rack's chances move that of the deals searched."""
        if self._leaves is None or not (deals := tally.sample()):
            return None
        racks = np.array([tally.deals.other_rack(deal).counts for deal in deals])
        ways, wins = tally.ways_and_wins(deals)
        weights = ways * self._leaves.rack_weights(racks, self._position)
        alike, weighed = (float(np.average(wins, weights=each)) for each in (ways, weights))
        # Scale what it wins, or else what it loses, so that the share stays between 0 and 1.
        if weighed < alike:
            return round(win * weighed / alike, 4)
        return round(1 - (1 - win) * (1 - weighed) / (1 - alike) if alike < 1 else win, 4)
