"""Reading other programs' games, variations, and the files that games are kept in."""

import json
from dataclasses import replace
from functools import partial

import pytest

import cpsolver
from cpsolver import limits
from cpsolver.formats.gcg import write_gcg
from cpsolver.scorekeeping.editing import new_record, restarted, with_name, with_rules, with_turn
from cpsolver.scorekeeping.kept_game import KeptGame
from cpsolver.scorekeeping.racks import with_rack
from cpsolver.scorekeeping.storage import GameFolder, gcg_to_keep, read_for_editing, read_kept_game
from tests.conftest import ROOT

GAME = (ROOT / "data/examples/game.gcg").read_text()
RECORD = read_for_editing(GAME, None)
ODD = """#player1 west West Side
#player2 east East
#title A <b>final</b>
>east: ACTXYZE 8G CAT +10 10
#note Two
lines
>west: DOGSEEE 9I DG +8 8
>west: DOGSEEE -- -8 0
>east: XYZEAAA -XYZ +0 10
>east: SEAAAII J8 S +6 16
#incomplete DOGSEEE
"""


@pytest.fixture
def games(tmp_path):
    return GameFolder(tmp_path / "games", partial(read_kept_game, own=None))


@pytest.mark.parametrize(("text", "turns"), [(GAME, 25), (ODD, 4)])
def test_each_turn_has_the_position_that_the_commands_read(text, turns):
    record = read_kept_game(gcg_to_keep(read_for_editing(text, None)), None)
    assert len(record.turns) == turns
    for turn in range(turns + (not record.is_over)):
        expected = cpsolver.position(text, turn=turn + 1)
        assert replace(record.up_to(turn).position, opponent=expected.opponent) == expected


def test_names_notes_and_the_title_are_saved_again():
    saved = write_gcg(read_for_editing(ODD, None))
    for part in (
        "#player1 first East\n",
        "second West Side\n",
        "A <b>final</b>\n",
        "Two\n#note lines",
    ):
        assert part in saved
    assert saved.endswith("#rack2 DEEEGOS\n")


def test_a_name_cannot_add_a_line():
    record = with_name(RECORD, 0, "North\n>first: A 1A AT +9 9")
    assert len(read_for_editing(write_gcg(record), None).turns) == 25


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAME.replace("10G AMA", "1A AMA"), "line 7: the play touches no tile"),
        (">a: - +0 0\n" * (limits.GAME_EVENTS + 1), "1,000 events"),
        (GAME + "#note " + "x" * limits.GAME_BYTES, "1,000,000 bytes"),
    ],
    ids=["illegal", "long", "large"],
)
def test_a_game_that_is_refused(text, cause):
    with pytest.raises(cpsolver.Error, match=cause):
        read_for_editing(text, None)


def test_a_variation_leaves_the_game_and_knows_the_next_rack():
    game = KeptGame(RECORD).continued(2, with_turn(RECORD.up_to(2), "-AAA"))
    assert (game.record, game.branch, len(game.current.turns)) == (RECORD, 2, 3)
    assert str(game.current.position.rack) == "DDHLNUW"
    assert game.continued(None, with_turn(game.current, "-")).record == RECORD


def test_a_variation_is_taken_back_a_turn_at_a_time():
    def passes(game, at):
        return game.continued(at, with_turn(game.current.up_to(at), "-"))

    line = passes(passes(passes(KeptGame(RECORD), 10), 2), None)
    assert (line.branch, len(line.taken_back().current.turns)) == (2, 3)
    assert line.taken_back().taken_back() == KeptGame(RECORD)
    set_up = passes(KeptGame(RECORD).trying(8, restarted(RECORD.up_to(8))), None)
    assert (set_up.branch, set_up.taken_back().current.turns) == (8, [])
    with pytest.raises(cpsolver.InputError, match="no turn to take back"):
        set_up.taken_back().taken_back()


def test_a_rack_is_written_in_later_if_it_has_the_tiles_played():
    game = KeptGame(read_for_editing(GAME.replace("AAAAEMO ", ""), None))

    def written_in(rack):
        return game.continued(2, with_rack(game.record.up_to(2), 0, rack)).with_rack_recorded()

    assert written_in("aaaaemo") == KeptGame(RECORD)
    with pytest.raises(cpsolver.InputError, match="lacks M"):
        written_in("AAAAEO")


def test_tiles_that_are_stated_beat_a_lexicon_after_keeping_too(games):
    record = read_for_editing(
        "#tile-distribution english\n#lexicon FRA20\n>a: 8G WAY +18 18\n", None
    )
    assert games.load(games.add(KeptGame(record))).record.turns[0].play.score == 18


def test_a_position_that_is_set_up_from_a_game_has_its_mover_first():
    record = restarted(RECORD.up_to(3))
    assert (record.names[0], record.start.scores, record.events) == ("Second player", (31, 47), ())


def test_other_rules_must_fit_the_tiles_and_the_turns():
    wwf, spanish = map(cpsolver.load_rules, ["wwf", "spanish"])
    changed = with_rules(restarted(RECORD.up_to(2)), spanish).position
    assert (changed.board.letter("G8"), str(changed.rack)) == ("Y", "AAAAEMO")
    with pytest.raises(cpsolver.InputError, match="W on G13"):
        with_rules(restarted(RECORD.up_to(6)), spanish)
    with pytest.raises(cpsolver.InputError, match="turn 1 does not fit"):
        with_rules(RECORD, wwf)


@pytest.mark.parametrize("rules", cpsolver.presets())
def test_a_kept_game_names_its_rules(games, rules):
    rules = cpsolver.load_rules(rules)
    key = games.add(KeptGame(new_record(rules, ["", "", ""])))
    assert games.load(key).record.position == cpsolver.position(rules=rules, scores=[0] * 3)


def test_a_game_under_a_rule_file_opens_only_with_that_file():
    own, other = (replace(cpsolver.load_rules(), name="own", rack_size=size) for size in (8, 9))
    text = gcg_to_keep(new_record(own, ["", ""]))
    assert read_kept_game(text, own).rules == own
    for rules in None, other:
        with pytest.raises(cpsolver.InputError, match="`rules=`"):
            read_kept_game(text, rules)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda stored: json.dumps(stored | {"format": 2}), "needs a later one"),
        (lambda stored: json.dumps(stored)[:-9], "is not JSON"),
        (lambda stored: json.dumps(stored | {"ban": [1]}), "ban"),
        (lambda stored: "{}", "is missing"),
        (lambda stored: "[]", "the file"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(games, damage, cause):
    good, bad = games.add(KeptGame(RECORD)), games.add(KeptGame(RECORD))
    file = games.path / f"{bad}.json"
    file.write_text(text := damage(json.loads(file.read_text())))
    states = {each.key: each.state for each in games.listed()}
    assert (states[good], cause in states[bad]) == ("english, 449 to 390, over", True)
    with pytest.raises(cpsolver.InputError, match=f"{bad}.json: .*{cause}"):
        games.load(bad)
    assert file.read_text() == text


def test_the_number_of_games_is_limited(games, monkeypatch):
    monkeypatch.setattr(limits, "KEPT_GAMES", 1)
    key = games.add(KeptGame(RECORD))
    with pytest.raises(cpsolver.InputError, match="the limit"):
        games.add(KeptGame(RECORD))
    games.delete(key)
    assert games.load(games.add(KeptGame(RECORD, title="next"))).title == "next"


def test_a_file_of_format_1_opens_whole():
    games = GameFolder(ROOT / "tests/scorekeeping/format-1", partial(read_kept_game, own=None))
    [(key, label, *_)] = games.listed()
    game = games.load(key)
    assert (label, game.ban, game.allow, game.revision) == ("Club night", ("QI",), ("OK",), 7)
    assert (game.record.rules.name, game.record.names) == ("wwf", ("North", "East", "West"))
    assert (game.record.game.scores, str(game.record.game.racks[0])) == ((6, 0, 0), "EQSZ")
    assert (game.branch, game.current.position.board.letter("J8")) == (1, "S")
