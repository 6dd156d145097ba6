"""Which jobs come next. The plan follows from the ledger alone, whatever the number of workers."""

import heapq

from cpsolver.tasks.record.jobs import Anneal, Decide, Job, Tighten
from cpsolver.tasks.record.ledger import Ledger
from cpsolver.tasks.record.puzzle import Case

PROOF_JOBS = 16
_ANNEALING_JOBS = 2


def next_round(ledger: Ledger) -> list[Job]:
    """The longest jobs first, so that workers finish together."""
    return [*_annealing(ledger), *_proving(ledger)]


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


def _annealing(ledger: Ledger) -> list[Job]:
    """Promising cases take turns, since some never connect. Now and then a run is longer."""
    leads, floor, gap = ledger.leads, ledger.floor, ledger.bound - ledger.floor
    length = min(4, ledger.rounds & -ledger.rounds)

    def promise(case: Case) -> float:
        return leads[case].ceiling - leads[case].annealed * gap / 4

    return [
        Anneal(case, floor, length, f"{case} {leads[case].annealed}")
        for case in heapq.nlargest(_ANNEALING_JOBS, leads, key=promise)
    ]
