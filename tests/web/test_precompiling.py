"""Compiling in other processes."""

from cpsolver.errors import log
from cpsolver.web.precompiling import ENDGAME, PLANS, SIMULATION, Precompiler
from tests.clocks import eventually
from tests.web.site import last_of


def test_each_part_is_compiled_whatever_the_working_folder_holds(folder):
    (folder / "numpy.py").write_text("raise SystemExit(1)")
    with Precompiler() as precompiler:
        precompiler.wait_for(SIMULATION, ENDGAME, PLANS)
    assert [process.returncode for process in precompiler._processes] == [0, 0, 0]


def test_its_processes_end_with_it(folder, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(folder / "cache"))
    with Precompiler() as precompiler:
        assert eventually(lambda: precompiler._processes)
    assert all(process.returncode for process in precompiler._processes)


def test_a_search_that_compiles_for_itself_still_answers_a_stop(site, monkeypatch):
    def compiling(*_, **__):
        log.warning("compiling the simulation")
        eventually(lambda: answers)
        raise KeyboardInterrupt

    answers = []
    monkeypatch.setattr("cpsolver.simulate", compiling)
    site.do("rack", seat=0, tiles="RETAINS")
    response = site.start("simulate", objectives=[])
    assert any(b"delay" in line for line in response)
    site.call("stop/t")
    answer, running = last_of(response), site.searches
    answers.append(answer)
    assert ("stopped" in answer["error"], running) == (True, 1)
