"""No output replaces an input, another output, or a file that is not its own to replace."""

import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cpsolver
from tests.conftest import ROOT

INPUTS = {
    "game": (ROOT / "data/examples/game.gcg").read_text(),
    "board": (ROOT / "data/examples/midgame.txt").read_text(),
    "words": "cat\nat\nzap\n",
    "rules": "extends = 'english'\n",
    "leaves": (ROOT / "data/leaves/english.toml").read_text(),
    "wins": (ROOT / "data/wins/english.toml").read_text(),
    "terms": "from cpsolver import term\n@term\ndef one(play):\n    return 1\n",
    "values": '{"A": 1}',
    "puzzles": "OADPZBI5OPIATE\n",
}
SHARED = "--words {words} --rules {rules}"
OWN = f"{SHARED} --leaves {{leaves}} --models {{terms}}"
COMMANDS = [
    f"solve {{board}} --rack CAT {OWN} --svg",
    f"endgame {{board}} --rack CAT {SHARED} --models {{terms}} --svg",
    f"score {{board}} --play '1A AT' {SHARED} --svg",
    f"solve {{board}} --rack CAT {OWN} --pareto --maximize score --maximize tiles --plot",
    f"score {{board}} --play '1A AT' --maximize score {OWN} --svg",
    f"tune w*score --vary w=1:2 --games 1 {OWN} --plot",
    "score --plain {game} {board} --values {values} --svg",
    f"contest {{puzzles}} {SHARED} -o",
    f"simulate {{board}} --rack CAT {OWN} --wins {{wins}} --svg",
    f"review {{game}} {OWN} --wins {{wins}} --html",
    f"review {{board}} {{game}} {SHARED} --html",
    f"compare score tiles --games 1 {OWN} --wins {{wins}} --plot",
    "compare score tiles --games 1 --second-leaves {leaves} --plot",
    f"fit-wins --games 1 {SHARED} --leaves {{leaves}} -o",
    f"fit-wins --games 1 {SHARED} --leaves {{leaves}} -o new.toml --plot",
    f"fit-leaves --games 1 {SHARED} -o",
    f"compose {{game}} {OWN} --html",
    f"compose {{board}} {SHARED} --html",
    f"recount {{board}} --sheet @{{values}} {SHARED} --gcg",
    *(f"record --time-limit 0 {SHARED} {option}" for option in ("--gcg", "--svg", "--checkpoint")),
]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refused(cli, folder, command, cause="would replace"):
    before = contents(folder)
    status, out, err = cli(*shlex.split(command))
    return (status, out) == (2, "") and cause in err and contents(folder) == before


@pytest.fixture
def names(folder):
    for name, text in INPUTS.items():
        (folder / f"{name}.svg").write_text(text)
    return {name: f"{name}.svg" for name in INPUTS}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda text: f"{text[:5]} {text.split()[-1]}")
def test_every_output_against_every_input(cli, folder, names, command):
    for name in (name for name in INPUTS if f"{{{name}}}" in command):
        assert refused(cli, folder, f"{command.format(**names)} {names[name]}"), name


@pytest.mark.parametrize("command", COMMANDS, ids=lambda text: f"{text[:5]} {text.split()[-1]}")
def test_no_output_replaces_another_kind_of_file(cli, folder, names, command):
    (folder / "notes.svg").write_text("My notes on <svg> and <html>, and the 2 3 4 copies\n")
    assert refused(cli, folder, f"{command.format(**names)} notes.svg", "notes.svg: is not a")


TWO = "data/examples/puzzles.cgp"
GAME = "data/examples/game.gcg"


@pytest.mark.parametrize(
    ("command", "path"),
    [
        (f"solve {TWO} --svg out.svg", "out-2.svg"),
        (f"solve {TWO} --pareto --maximize score --maximize tiles --plot out.png", "out-2.png"),
        (f"review {GAME} {GAME} --maximize score --html out.html", "out-2.html"),
        ("compare score tiles --games 2 --save out", "out/game-1.gcg"),
        ("solve --rack CAT --export-model out", "out/0001-*.pb.txt"),
    ],
)
def test_a_file_that_was_not_named_is_replaced_only_if_cpsolver_wrote_it(
    cli, folder, command, path
):
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]
    [file] = folder.glob(path)
    file.write_bytes(mine := file.read_bytes().replace(b"by cpsolver", b"by somebody"))
    refusal = cli(*command.split())
    assert (refusal.status, "not made by cpsolver" in refusal.err) == (2, True)
    assert file.read_bytes() == mine


def test_an_export_clears_away_only_its_own_models(folder):
    (mine := folder / "0099-mine.pb.txt").write_text("variables {}\n")
    cpsolver.solve(cpsolver.position(rack="CAT"), export_model=folder)
    assert mine.exists()


def test_no_output_option_is_left_out_of_that_test(cli):
    from cpsolver.cli.commands import commands

    tried = {(command.split()[0], command.split()[-1]) for command in COMMANDS}
    inputs = {"--words", "--rules", "--leaves", "--models", "--values", "--wins", "--second-leaves"}
    for name in commands.list_commands(None):
        for option in commands.get_command(None, name).params:
            if option.metavar == "FILE" and option.opts[0] not in inputs:
                assert (name, option.opts[0]) in tried


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
@pytest.mark.parametrize(
    "output",
    ["./game.svg", "data/../game.svg", "none/../game.svg", "soft", "hard", "here/game.svg", "{}"],
)
def test_every_spelling_of_a_path(cli, folder, names, output):
    Path("soft").symlink_to("game.svg")
    Path("hard").hardlink_to("game.svg")
    Path("here").symlink_to(folder)
    assert refused(cli, folder, f"review game.svg --html '{output.format(folder / 'game.svg')}'")
    assert refused(cli, folder, "review soft --html game.svg")


@pytest.mark.parametrize(
    ("source", "path", "command"),
    [
        ("board", "best-2.svg", "solve {} --rack CAT --svg best.svg"),
        ("board", "out/0001-a.pb.txt", "solve {} --rack CAT --export-model out"),
        ("words", "out-2/0001-a.pb.txt", "solve --words {} --rack CAT --export-model out"),
        ("words", "out/game-1.gcg", "compare score tiles --games 1 --words {} --save out"),
        ("words", "fit.partial", "fit-leaves --games 1 --words {} -o fit"),
        ("words", "no.svg", "solve --rack CAT --ban @{0} --svg {0}"),
        ("words", "words.in", "contest puzzles.svg -o {}"),
        ("words", "own.txt", "record --time-limit 0 --rules own.toml --gcg {}"),
    ],
)
def test_files_that_are_not_named_outright(cli, folder, names, source, path, command):
    Path("own.toml").write_text("extends = 'english'\nwords = 'own.txt'\n")
    Path(path).parent.mkdir(exist_ok=True)
    shutil.copy(names[source], path)
    assert refused(cli, folder, command.format(path))


def test_two_outputs_cannot_share_a_file(cli, folder):
    assert refused(cli, folder, "record --time-limit 0 --checkpoint hunt --gcg ./hunt")
    assert refused(cli, folder, "record --time-limit 0 --checkpoint hunt --gcg HUNT")


def test_a_file_on_standard_input_is_an_input(folder, names):
    with Path("board.svg").open() as board:
        command = [sys.executable, "-m", "cpsolver", "score", "-", "--play", "1A AT", "--svg"]
        done = subprocess.run([*command, "board.svg"], stdin=board, capture_output=True, text=True)
    assert (done.returncode, Path("board.svg").read_text()) == (2, INPUTS["board"])


def test_an_earlier_output_is_replaced(cli, folder):
    for move in ("8H CAT", "8H DOG"):
        assert cli("score", "--play", move, "--svg", "play.svg").status == 0
        assert move in Path("play.svg").read_text()


@pytest.mark.parametrize(
    "command",
    [
        "contest puzzles.svg --words words.svg -o out",
        "fit-leaves --games 1 -o leaves.svg",
        "fit-wins --games 2 -o wins.svg",
        "record --time-limit 0 --gcg game.svg",
    ],
)
def test_a_file_of_its_own_kind_or_an_empty_one_is_replaced(cli, folder, names, command):
    (folder / "out").touch()
    assert [cli(*command.split()).status for _ in range(2)] == [0, 0]


def test_python_does_not_clear_away_its_own_word_list(folder):
    (words := folder / "0001-words.pb.txt").write_text("CAT\n")
    with pytest.raises(cpsolver.InputError, match="would replace the input"):
        cpsolver.solve(cpsolver.position(rack="CAT"), words=words, export_model=folder)
    assert words.read_text() == "CAT\n"
