"""Which jobs come next. The plan follows from the ledger alone, whatever the number of workers."""

import heapq

from cpsolver.game.rules import Rules
from cpsolver.tasks.record.jobs import Anneal, Decide, Job, Tighten
from cpsolver.tasks.record.ledger import Ledger
from cpsolver.tasks.record.puzzle import Case

PROOF_JOBS = 16
_ANNEALING_JOBS = 2


def next_round(ledger: Ledger, rules: Rules) -> list[Job]:
    """The longest jobs first, so that workers finish together."""
    return [*_annealing(ledger, rules), *_proving(ledger)]


def _proving(ledger: Ledger) -> list[Job]:
    """What holds up the bound goes first. Each setback costs a job a point of priority."""
    floor = ledger.floor
    ranked: list[tuple[int, Job]] = []
    for case, lead in ledger.leads.items():
        if lead.bound > floor:
            ranked.append((lead.bound - lead.setbacks, Tighten(case, lead, floor)))
        for skeleton, doubt in lead.doubtful.items():
            if doubt.score > floor:
                ranked.append(
                    (doubt.score - doubt.setbacks, Decide(case, skeleton, doubt.setbacks))
                )
    return [job for _, job in heapq.nlargest(PROOF_JOBS, ranked, key=lambda pair: pair[0])]


def _annealing(ledger: Ledger, rules: Rules) -> list[Job]:
    """Promising cases take turns, since some never connect. Now and then a run is longer."""
    floor, rounds, jobs = ledger.floor, ledger.rounds, list[Job]()
    steps = (rules.height * rules.width) ** 2 // 50 * min(4, rounds & -rounds)
    gap = ledger.bound - floor

    def promise(case: Case) -> float:
        lead = ledger.leads[case]
        return lead.ceiling - lead.annealed * gap / 4

    for case in heapq.nlargest(_ANNEALING_JOBS, ledger.leads, key=promise):
        lead = ledger.leads[case]
        starts = [skeleton for skeleton, doubt in lead.doubtful.items() if doubt.score > floor]
        start = starts[lead.annealed % len(starts)] if starts else None
        jobs.append(Anneal(case, start, floor, steps, f"{case} {lead.annealed}"))
    return jobs
