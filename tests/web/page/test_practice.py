"""Playing against cpsolver, and practising."""

import re

import pytest
from playwright.sync_api import expect

import cpsolver
from cpsolver.practice.match import Match
from cpsolver.practice.strengths import STRENGTHS, chosen_turn
from tests.web.page.browser import PHONE


@pytest.fixture(autouse=True)
def same_draws(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)


def latest(site):
    return site.settings.games.load(site.settings.games.listed()[0].key)


def play_until_the_last_turn(site):
    """The user's best plays are made without the page, and the last of them is taken back."""
    key, games, words = (
        site.settings.games.listed()[0].key,
        site.settings.games,
        cpsolver.load_words(),
    )
    game = games.load(key)
    while game.practice:
        match = Match(game, game.practice)
        if match.is_opponents_turn:
            game = match.after_opponents_turn(words, None)
        else:
            last, best = (
                game,
                chosen_turn(STRENGTHS["strong"], game.as_seen().record.position, words),
            )
            game = match.after_users_turn(best.notation, False, words)
    games.save(key, last)


def test_a_game_against_it_from_the_keyboard_to_its_review(player, site):
    player.tab_to("practise-button")
    player.keys.press("Enter")
    player.tab_to("strength")
    player.keys.type("gr")
    player.keys.press("Tab")
    player.keys.press("Enter")
    player.sees("game-label", "You v cpsolver (greedy)")
    expect(player["keys"]).to_be_focused()
    expect(player["plays-card"]).to_be_hidden()
    start = latest(site).as_seen().record.position
    best = cpsolver.solve(start, "score + leave", require="blanks == 0").best
    player.keys.type(str(start.rack).strip("?")[-3:])
    player.keys.press("Enter")
    player.sees("notice", "not in the word list")
    player.keys.press("Escape")
    player.keys.type(best.words[0].text)
    player.keys.press("Enter")
    player.sees("practice-text", "Its last turn")
    hidden = str(latest(site).record.game.racks[1])
    assert hidden not in player.page.locator("body").aria_snapshot()

    player.reload()
    player.tab_to("hint")
    player.keys.press("Enter")
    best = cpsolver.solve(latest(site).as_seen().record.position, "score + leave").best
    player.sees("hint-text", f"for {best.score}.")
    player.press("Take back my last turn")
    player.sees_scores(0, 0)
    play_until_the_last_turn(site)
    player.reload()
    player.press("Show the plays")
    player.sees("standing", "Proven")
    player.press("Play this" if player.plays.count() else "Pass")
    player.sees("review", "You missed 0 points of score + leave")
    expect(player["undo"]).to_be_disabled()
    assert cpsolver.check(player.saved("The game, as GCG")).findings == ()


def test_its_best_strength_opens_a_game_under_other_rules(player, monkeypatch):
    monkeypatch.setattr("cpsolver.limits.OPPONENT_SECONDS", 0.2)
    player.press("Play or practise")
    player["practise-rules"].select_option("crossplay")
    player["strength"].select_option("best")
    player["goes-first"].uncheck()
    player.press("Start the game")
    player.sees("practice-text", "Its last turn")
    expect(player.page.get_by_label("Known tiles of cpsolver")).to_be_hidden()
    player.page.once("dialog", lambda asked: asked.accept())
    player.press("Give up, and show both racks")
    expect(player.page.get_by_label("Known tiles of cpsolver")).to_have_value(re.compile(".{7}"))


def test_a_puzzle_is_answered_by_taps_on_a_phone(sitting_down, site):
    player = sitting_down(**PHONE)
    player.press("Play or practise")
    player.press("Highest score")
    player.sees("practice-text", "Find the highest score")
    expect(player["plays-card"]).to_be_hidden()
    plays = cpsolver.solve(latest(site).record.position, top=None).plays
    own = next(x for x in plays[3:] if not (x.spent.blanks or x.words[0].down or len(x.placed) < 2))
    player[f"square-{min(own.placed)}"].tap()
    for square in own.placed:
        player["rack-tiles"].get_by_label(own.after.letter(square), exact=True).first.tap()
    player.sees("status", f"{own.notation} scores")
    expect(player["keys"]).not_to_be_focused()
    player.press("Play it")
    rank, best = 1 + sum(play.score > own.score for play in plays), plays[0]
    player.sees("practice-text", f"ranks {rank}, and misses {best.score - own.score} by score.")
    player.sees("practice-text", f"The best is {best.notation} for {best.score}.")
    expect(player["board"].locator(".new")).to_have_count(len(best.placed))
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 360
    player.press("Next puzzle")
    player.sees("practice-heading", "Puzzle 2")
    expect(player["plays-card"]).to_be_hidden()


def test_the_mistakes_of_a_reviewed_game(player):
    worst = cpsolver.review("data/examples/game.gcg", "score + leave").costliest[0]
    player.drop("game.gcg")
    player.press("Practise mistakes: Second player")
    player.sees("practice-heading", "Puzzle 1 of")
    expect(player["rack-tiles"].locator(".letter")).to_have_text(list(worst.rack))
    player.make(worst.best.notation)
    player.sees("practice-text", f"is the best. In the game, turn {worst.turn} was {worst.move}")
    expect(player.plays.first).to_contain_text("yours")
    player.sees("tally", "1 of 1 puzzle")


def test_duplicate(player, site):
    player.press("Play or practise")
    player.press("Start Duplicate")
    player.sees("practice-text", "Find")
    plays = cpsolver.solve(latest(site).record.position, top=None).plays
    best, own = plays[0], next(play for play in plays[30:] if not play.spent.blanks)
    player.make(own.notation)
    player.sees_scores(own.score, best.score)
    expect(player["next-position"]).to_be_focused()
    player.keys.press("Enter")
    player.sees("practice-heading", "Turn 2")
    player.reload()
    assert latest(site).record.position.board == best.after
    expect(player["board"].locator(".tile:not(.new)")).to_have_count(len(best.placed))
    player["reveal"].dblclick(delay=150)  # the second click must not skip the answer
    player.sees("tally", f"You have {own.score} of")
    expect(player["attempts"].get_by_role("row")).to_have_count(3)
    player.sees("practice-heading", "Turn 2")
