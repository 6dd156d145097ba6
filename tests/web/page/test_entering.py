"""Getting a position onto the board."""

from playwright.sync_api import expect

import cpsolver
from tests.web.page.browser import EXAMPLES


def test_clicking_and_typing(player):
    player.type_at("G8", "c?atx")
    player.keys.press("Backspace")
    player.sees_tiles("G8 C, H8 blank A, I8 T")
    player["square-I8"].click()
    player.type_at("I8", "to")  # a second click turns
    player.sees_tiles("G8 C, H8 blank A, I8 T, I9 O")
    player.keys.type("1")
    player.sees("notice", "'1' is not a tile")
    player["square-H8"].click()
    player.press("Blank")
    player.sees_tiles("G8 C, H8 A, I8 T, I9 O")
    player["square-G8"].click()
    player.keys.press("Delete")
    player.sees_tiles("H8 A, I8 T, I9 O")
    for _ in range(3):
        player.keys.press("Control+z")
    player.sees_tiles("G8 C, H8 blank A, I8 T")
    player.press("Redo")
    player.sees_tiles("G8 C, H8 blank A, I8 T, I9 O")


def test_pasting_and_dropping_and_what_is_bad(player):
    player.transfer("paste", "15/" * 7 + "7AT6/" + "15/" * 6 + "15 QI/ 12/34 0", to="#rack")
    player.sees_scores(12, 34)
    expect(player["rack"]).to_have_value("IQ")
    player.transfer("paste", "15/" * 7 + "7AT5/" + "15/" * 6 + "15 Z/ 0/0 0")
    player.sees("notice", "row 8 has 14 squares")
    game = (EXAMPLES / "game.gcg").read_text()
    player.transfer("drop", game.replace("10G AMA", "1A AMA"), "club.gcg")
    player.sees("notice", "club.gcg, line 7: the play touches no tile")
    player.reload()
    player.sees_tiles("H8 A, I8 T")
    player.press("Open")
    player["pasted"].fill(grid := (EXAMPLES / "midgame.txt").read_text())
    player.press("Open it")
    expect(player["square-D8"]).to_have_accessible_name("D8, P")
    player.press("Save")
    expect(player["cgp"]).to_have_value(cpsolver.write_cgp(cpsolver.position(grid, rack="QI")))
    player.keys.press("Escape")
    picture = cpsolver.draw(cpsolver.position(grid, rack="QI"))
    assert player.saved("The board, as a picture").read_text(encoding="utf-8") == picture


def test_a_field_keeps_what_is_pasted_into_it(player):
    is_left_to_it = """(field) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "score / 2 > 9");
        const how = {bubbles: true, cancelable: true, clipboardData};
        return field.dispatchEvent(new ClipboardEvent("paste", how));
    }"""
    fields = "objective1", "require", "word", "move"
    assert [name for name in fields if not player[name].evaluate(is_left_to_it)] == []


def test_another_language_with_tiles_of_several_letters(player):
    player.press("Settings")
    player["rules"].select_option("spanish")
    player.sees("list-name", "spanish")
    words = {
        "name": "mine.txt",
        "mimeType": "text/plain",
        "buffer": "churro\nchurros\nño\n".encode(),
    }
    player["list-file"].set_input_files(words)
    player.sees("list-name", "mine.txt")
    player.keys.press("Escape")
    player.type_at("H8", "churro")
    player.sees_tiles("H8 CH, I8 U, J8 RR, K8 O")
    player["rack"].press_sequentially("s")
    player.press("Ñ")
    expect(player.plays.locator(".move")).to_have_text(["8H ([CH]U[RR]O)S", "K7 Ñ(O)"])


def test_names_and_notes_stay_text(player):
    markup = "<img src=x onerror=alert(1)>"
    game = f"#player1 a {markup}\n#player2 b B\n>a: ACT 8G CAT +10 10\n#note {markup}\n"
    player.transfer("drop", game, f"{markup}.gcg")
    player.press("Previous turn")
    player.sees("status", f"{markup}: 8G CAT +10. \n{markup}")
    player["games-button"].click()
    player.sees("games", markup)
    expect(player.page.locator("img")).to_have_count(1)  # the page's own
