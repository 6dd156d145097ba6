import logging
import sys

from tests.benchmark import (
    commands,
    endgames,
    inference,
    limits,
    page,
    pre_endgames,
    puzzles,
    screenshots,
    simulation,
    solving,
)

BENCHMARKS = {
    each.__name__: each
    for each in (
        *(solving.blanks, solving.questions, solving.whole_plays, solving.conditions),
        *(solving.slowest, solving.listing, solving.large_rules),
        *(
            commands.cold_start,
            commands.words,
            commands.stream,
            commands.many_words,
            commands.plain,
            commands.check,
        ),
        *(endgames.endgames, endgames.compiling),
        *(
            pre_endgames.pre_endgames,
            simulation.rollouts,
            inference.inference,
            simulation.self_play,
        ),
        page.page,
        screenshots.screenshots,
        *(puzzles.plans, puzzles.composing, puzzles.recounts),
        *(limits.refused, limits.accepted, limits.stopped),
    )
}

logging.disable()  # the racks of blanks have more than the set holds
if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"no benchmark is called {min(unknown)}; there are {', '.join(BENCHMARKS)}")
for name in sys.argv[1:] or BENCHMARKS:
    for line in BENCHMARKS[name]():
        print(f"{name}: {line}", flush=True)
