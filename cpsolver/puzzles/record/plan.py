"""Which jobs come next. The plan follows from the ledger alone, whatever the number of workers."""

import heapq

from cpsolver.puzzles.record.jobs import Anneal, Decide, Job, Tighten
from cpsolver.puzzles.record.ledger import Ledger
from cpsolver.puzzles.record.puzzle import Case, Skeleton

PROOF_JOBS = 12
_ANNEALING_JOBS, _DIVES, _TRIES_IN_A_DIVE = 4, 2, 2


def next_round(ledger: Ledger) -> list[Job]:
    """The longest jobs first, so that workers finish together."""
    proving = _proving(ledger)
    return [*_annealing(ledger), *_diving(ledger, proving), *proving]


def _proving(ledger: Ledger) -> list[Job]:
    """What holds up the bound goes first. Each setback costs a job a point of priority."""
    floor = ledger.floor
    ranked: list[tuple[int, Case, Skeleton | None]] = []
    for case, lead in ledger.leads.items():
        if lead.bound > floor:
            ranked.append((lead.bound - lead.setbacks, case, None))
        for skeleton, doubt in lead.doubtful.items():
            if doubt.score > floor:
                ranked.append((doubt.score - doubt.setbacks, case, skeleton))
    return [
        _deciding(ledger, skeleton) if skeleton else _tightening(ledger, case)
        for _, case, skeleton in heapq.nlargest(PROOF_JOBS, ranked, key=lambda entry: entry[0])
    ]


def _tightening(ledger: Ledger, case: Case, dive: bool = False) -> Tighten:
    lead = ledger.leads[case]
    seen = (*lead.refuted, *lead.doubtful)
    return Tighten(case, lead.bound, seen, lead.setbacks, ledger.floor, dive)


def _deciding(ledger: Ledger, skeleton: Skeleton) -> Decide:
    return Decide(skeleton, ledger.leads[skeleton.case].doubtful[skeleton].setbacks)


def _diving(ledger: Ledger, proving: list[Job]) -> list[Job]:
    """Where annealing came closest, a skeleton that beats the game may soon give a better one."""
    floor, jobs = ledger.floor, list[Job]()
    busy = {job.case for job in proving if isinstance(job, Tighten)}
    planned = {job.skeleton for job in proving if isinstance(job, Decide)}
    hopeful = [(case, lead) for case, lead in ledger.leads.items() if lead.annealed]
    for case, lead in heapq.nlargest(_DIVES, hopeful, key=lambda pair: pair[1].reached):
        untried = [
            skeleton
            for skeleton, doubt in lead.doubtful.items()
            if doubt.score > floor and not doubt.setbacks and skeleton not in planned
        ]
        best = heapq.nlargest(
            _TRIES_IN_A_DIVE, untried, key=lambda skeleton: lead.doubtful[skeleton].score
        )
        jobs += [_deciding(ledger, skeleton) for skeleton in best]
        if not untried and lead.bound > floor and case not in busy:
            jobs.append(_tightening(ledger, case, dive=True))
    return jobs


def _annealing(ledger: Ledger) -> list[Job]:
    """Each case is tried, since some never connect. Then those that came closest get more turns."""
    leads, floor = ledger.leads, ledger.floor

    def promise(case: Case) -> float:
        lead = leads[case]
        hope = (lead.ceiling - lead.reached) / (1 + lead.annealed) ** 2
        return lead.reached + hope - lead.annealed / 2

    return [
        Anneal(case, floor, min(4, 1 + leads[case].annealed), f"{case} {leads[case].annealed}")
        for case in heapq.nlargest(_ANNEALING_JOBS, leads, key=promise)
    ]
