"""Reviews by win, of one player, and of many games."""

import json
import math
import shutil

import pytest

import cpsolver
from cpsolver.render.review_text import story
from tests.conftest import ROOT
from tests.games import worth_of
from tests.study.test_games import GAME, WORDS

EXAMPLE = ROOT / "data/examples/game.gcg"


@pytest.fixture(scope="module")
def by_win():
    return cpsolver.review(EXAMPLE, by="win", rollouts=40, player="SECOND")


def few_tiles(letters):
    head = "board = ['.....']\nstart = 'A1'\nrack_size = 2\nbingo_bonus = 0\nblanks = 0\n[tiles]\n"
    return head + "".join(f"{x} = {{count = 1, value = 1}}\n" for x in letters)


def position_at(turn):
    return next(cpsolver.load_positions(EXAMPLE, turn=turn))


def test_only_the_player_is_judged_and_every_turn_has_a_chance(by_win):
    assert {turn.seat for turn in by_win.turns if turn.win_lost is not None} == {1}
    assert (len(by_win.chances), by_win.chances[-1]) == (25, 1)


def test_wasting_the_blank_is_the_costliest(by_win):
    worst = by_win.costliest[0]
    assert (worst.move, worst.best.leave.blanks, worst.is_proven) == ("13G WoX", 1, False)
    best, own = cpsolver.simulate(position_at(6), play=[worst.best, worst.move], rollouts=300).plays
    assert worst.win_lost == pytest.approx(best.win - own.win, abs=0.06)
    assert worst.win == pytest.approx(own.win, abs=0.08)


def test_an_endgame_turn_loses_the_spread_that_the_search_proves(by_win):
    turn, position = by_win.turns[21], position_at(22)
    best, own = cpsolver.endgame(position), cpsolver.endgame(position, play=turn.move)
    assert (turn.spread_lost, turn.win_lost, turn.is_proven) == (best.gain - own.gain, 0, True)
    assert turn.spread_lost > 0


@pytest.mark.parametrize(
    ("move", "win", "win_lost", "spread_lost"),
    [("1A ..S +3 3", 0, 1, (4 + 2 * 2) - (3 - 5 - 2)), ("1A ..OS +4 4", 1, 0, 0)],
)
def test_an_endgame_is_thrown_away_and_a_phony_that_stands_is_a_word(
    folder, move, win, win_lost, spread_lost
):
    """ATSO goes out, and so does the phony ATOS. After ATS, the other goes out with ATSXY."""
    (folder / "few.toml").write_text(few_tiles("ATSOXY"))
    (folder / "g.gcg").write_text(f">a: AT 1A AT +2 2\n>b: OS {move}\n")
    words = ["AT", "ATS", "ATSO", "ATSXY"]
    turn = cpsolver.review("g.gcg", by="win", player="b", rules="few.toml", words=words).turns[1]
    assert (turn.win, turn.win_lost, turn.spread_lost) == (win, win_lost, spread_lost)


def test_the_result_does_not_depend_on_the_jobs(folder):
    (folder / "g.gcg").write_text("\n".join(EXAMPLE.read_text().splitlines()[:7]))
    one, two = (cpsolver.review("g.gcg", by="win", rollouts=5, jobs=jobs) for jobs in (1, 2))
    assert (one, one.is_over) == (two, False)


def test_a_withdrawn_phony_is_a_pass_and_what_is_not_recorded_is_not_judged(folder):
    (folder / "g.gcg").write_text(GAME.replace("-IT", "-2"))
    turns = cpsolver.review("g.gcg", by="win", rollouts=20, words=WORDS).turns
    assert (turns[2].remark[:9], turns[2].score, turns[2].phonies) == (
        "withdrawn",
        0,
        ("ZOO", "RZ", "TO", "SO"),
    )
    assert (turns[3].win_lost, "not recorded" in turns[3].remark) == (None, True)


@pytest.fixture
def games(folder):
    (folder / "games").mkdir()
    (folder / "games/a.gcg").write_bytes(b"\x81\x8d\0")
    missing = ">north: AEINRST 8G AT +4 4\n>south: AEINRST 8G ..N +3 3\n"
    (folder / "games/b.gcg").write_text(missing)
    (folder / "games/c.gcg").write_text("#player1 north NORTH\n>north: AEINRST 8G RETAINS +66 66\n")
    shutil.copy(EXAMPLE, folder / "games/d.gcg")
    return "games"


def test_a_bad_game_does_not_stop_the_rest(cli, games, folder):
    status, out, err = cli("review", games, "--json", "--html", "page.html")
    reviews = list(map(json.loads, out.splitlines()))
    assert [(len(each["turns"]), "error" in each) for each in reviews] == [
        *[(0, True), (2, False), (1, False), (25, False)]
    ]
    assert (status, "a.gcg: is passed over" in err) == (1, True)
    assert sorted(path.name for path in folder.glob("*.html")) == [
        *["page-2.html", "page-3.html", "page.html"]
    ]


def test_habits_add_up_over_a_players_games(cli, games):
    reviews = list(cpsolver.review_each(games, "score", player="North"))
    [north] = cpsolver.habits(reviews)
    best = cpsolver.solve(cpsolver.position(rack="AEINRST")).best
    assert (north.games, north.finished, north.missed_bingos) == (2, 0, (best.words[0].text,))
    assert [tuple(vars(each).values()) for each in north.phases] == [("opening", 2, 62, None)]
    assert "Phonies: 1 (ATN)" in cli("review", games, "--player", "south").out


def test_a_player_who_is_in_no_game_is_named(cli, games):
    assert "no game has a player called 'west'" in cli("review", games, "--player", "west").err
    assert "there are 'north', 'south'" in cli("review", "games/b.gcg", "--player", "west").err


def test_it_says_first_where_the_game_turned(by_win, cli):
    out = cli("review", EXAMPLE).out
    assert out.startswith(
        "First player beat Second player, 449 to 390.\nIt turned for good at turn"
    )
    assert out.index("50% |") < out.index("The costliest turns") < out.index("Every turn")
    page = cpsolver.review_page(by_win)
    assert page.index("The chance of") < page.index("Played: 13G WoX") < page.index("Every turn")


@pytest.mark.parametrize(
    ("ending", "totals", "said"),
    [
        ("", (449, 390), "It turned for good"),
        (">first:  (R) +2 449\n>first: (time) -100 349\n", (349, 390), "a penalty"),
    ],
)
def test_a_missing_ending_is_added_and_a_penalty_is_no_play(cli, folder, ending, totals, said):
    (folder / "g.gcg").write_text(EXAMPLE.read_text().replace(">first:  (R) +2 449\n", ending))
    review = cpsolver.review("g.gcg", words=["AT"])
    assert (review.totals, review.chances[-1]) == (totals, 1)
    assert said in cli("review", "g.gcg").out


def test_a_review_that_is_stopped_names_no_turning_point():
    def press(done, _):
        if done == 10:
            raise KeyboardInterrupt

    with pytest.raises(cpsolver.Interrupted) as stopped:
        cpsolver.review(EXAMPLE, progress=press, words=["AT"])
    assert story(stopped.value.so_far) == ["First player beat Second player, 449 to 390."]


@pytest.mark.parametrize(
    ("pragma", "words"),
    [
        ("#lexicon FRA20", None),  # it has no word list
        ("#tile-distribution french", None),
        ("#tile-distribution wordfeud_finnish", ["AT"]),  # it has no leave values
    ],
)
def test_a_game_whose_rules_do_not_fit_is_passed_over(folder, pragma, words):
    for name, text in (("a", f"{pragma}\n"), ("b", "")):
        (folder / f"{name}.gcg").write_text(f"{text}>north: AEINRST 8G AT +4 4\n")
    reviews = cpsolver.review_each(["a.gcg", "b.gcg"], "score + leave", words=words)
    assert [bool(review.error) for review in reviews] == [True, False]


def test_with_one_tile_in_the_bag_the_draws_are_counted(folder):
    """ATSO wins whatever is drawn. ATS loses to ATSXY, the one time in three that XY is held."""
    (folder / "few.toml").write_text(few_tiles("ATSOXYZ"))
    (folder / "g.gcg").write_text(">a: AT 1A AT +2 2\n>b: OS 1A ..S +3 3\n")
    words = ["AT", "ATS", "ATSO", "ATSXY"]
    turn = cpsolver.review("g.gcg", by="win", player="b", rules="few.toml", words=words).turns[1]
    assert (turn.win, turn.win_lost) == pytest.approx((2 / 3, 1 / 3), abs=1e-4)
    assert (turn.best.notation, turn.is_proven) == ("1A (AT)SO", True)


def test_without_a_search_the_chance_comes_from_the_lead_and_the_tiles_kept():
    rules = cpsolver.load_rules()
    kept = [round(worth_of(rules.leaves, leave)) for leave in ("AAI", "DDLU")]
    wins = cpsolver.WinChances(rules.digest, tuple(range(100)), (50,) * 100)
    turn = cpsolver.review(EXAMPLE, wins=wins, words=["AT"]).turns[5]
    position = position_at(7)
    lead = position.scores[0] - position.scores[1] + kept[0] - kept[1] + len(position.unseen)
    assert turn.win == pytest.approx(1 / (1 + math.exp(lead / 50)), abs=1e-4)


def test_by_default_a_turn_is_judged_by_its_leave_and_then_by_the_endgame():
    usual, asked = cpsolver.review(EXAMPLE), cpsolver.review(EXAMPLE, "score + leave")
    assert [turn.missed for turn in usual.turns[:19]] == [turn.missed for turn in asked.turns[:19]]
    turn, position = usual.turns[21], position_at(22)
    best, own = cpsolver.endgame(position), cpsolver.endgame(position, play=turn.move)
    assert (turn.missed, turn.best.notation) == (best.gain - own.gain, best.best.notation)
    assert (turn.is_proven, turn.win_lost, asked.turns[21].is_proven) == (True, None, None)


@pytest.mark.parametrize(("file", "phonies"), [("mine.txt", ()), ("NWL-2023.txt", ("FAKEST",))])
def test_only_the_list_that_a_game_names_tells_its_phonies(folder, file, phonies):
    (folder / "game.gcg").write_text("#lexicon NWL23\n>a: AEFKSTU 8D FAKEST +34 34\n")
    (folder / file).write_text("fakes\n")
    assert cpsolver.review("game.gcg", words=file).turns[0].phonies == phonies


def test_a_note_before_the_first_turn_is_on_the_page(folder):
    (folder / "game.gcg").write_text("#note Round 3\n#- <b>table 1\n>a: ACT 8G CAT +10 10\n")
    assert "Round 3\n&lt;b&gt;table 1" in cpsolver.review_page(cpsolver.review("game.gcg"))


def test_a_turn_with_few_in_the_bag_is_judged_by_its_deals(folder):
    """There are two in the bag. ATS draws one of them, and ATSO both."""
    (folder / "few.toml").write_text(
        "board = ['......']\nstart = 'A1'\nrack_size = 2\nbingo_bonus = 0\nblanks = 0\n[tiles]\n"
        + "".join(f"{x} = {{count = 1, value = {n}}}\n" for n, x in enumerate("ATSOXYZQ", 1))
    )
    game = "#player1 a a\n#player2 b b\n>a: AT 1A AT +3 3\n>b: OS 1A ..S +6 6\n"
    given = {"rules": "few.toml", "words": ["AT", "ATS", "ATSO", "ATSX", "ATSOQ"]}
    turn = cpsolver.review(game, by="win", player="b", **given).turns[1]
    position = cpsolver.position(game, turn=2, rules="few.toml")
    found = cpsolver.endgame(position, top=9, words=given["words"])
    wins = {first.play.notation: first.win for first in found.plays}
    assert (position.bag_size, turn.is_proven, turn.best) == (2, False, found.best)
    own = wins["1A (AT)S"]
    assert (turn.win, turn.win_lost) == pytest.approx((own, max(wins.values()) - own), abs=1e-4)
    assert turn.win_lost > 0
