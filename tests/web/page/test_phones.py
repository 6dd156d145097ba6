"""Reaching the page from a phone, and its screenshots."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import cpsolver
from tests.screenshots import saved, screenshot, smudged
from tests.web.page.browser import EXAMPLES, PHONE

GAME = cpsolver.load_game(EXAMPLES / "game.gcg")


def pick(player, picture):
    """The two taps: the button, and the photo."""
    with player.page.expect_file_chooser() as photos:
        player["photo-button"].tap()
    photos.value.set_files({"name": "shot.png", "mimeType": "image/png", "buffer": saved(picture)})


def test_the_code_holds_the_address_and_says_what_it_exposes(sitting_down, site):
    player = sitting_down(color_scheme="dark")
    expect(player["phone-button"]).to_be_hidden()
    site.settings.phone_address = address = f"http://192.0.2.5:8765/?token={site.token}"
    player.reload()
    player.press("Phone")
    player.sees("phone-dialog", "change and delete all your kept games")
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(player.page.screenshot()))).text == address


def test_two_taps_give_the_best_play_and_later_pictures_add_their_turns(sitting_down):
    player = sitting_down(**PHONE)
    first, second, third = (GAME.position_after(turn) for turn in (6, 8, 10))
    for position in first, second:
        pick(player, screenshot(position))
        best = cpsolver.solve(position).best
        player.sees("verdict", f"{best.notation} for {best.score}")
        expect(player["board"].locator(".new")).to_have_count(len(best.placed))
        for part in "board", "verdict":
            expect(player[part]).to_be_in_viewport(ratio=0.99)
    player.sees("screenshot-text", "adds 2 turns")
    player.sees_scores(*(turn.points for turn in GAME.turns[6:8]))

    pick(player, smudged(third, "O5"))
    player.sees("screenshot-text", "later position of")
    expect(player["join"]).to_be_hidden()
    player.type_at("O5", "r")
    player.press("Add its turns")
    expect(player.turns).to_have_count(5)
    player.sees_scores(*(sum(turn.points for turn in GAME.turns[n:10:2]) for n in (6, 7)))
