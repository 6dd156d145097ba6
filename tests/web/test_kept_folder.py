"""The folder of kept games: who can read it, and what else may be in it or using it."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.web.site import Refused, Site

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses modes and links")


@posix_only
def test_only_its_owner_can_read_it(serving, folder):
    (folder / "kept/games").mkdir(0o755, parents=True)
    serving().send("cat\n", "mine.txt", to="add-list")
    kept = [path for path in (folder / "kept").rglob("*") if path.name != ".lock"]
    assert len(kept) == 5
    assert {stat.S_IMODE(path.stat().st_mode) & 0o077 for path in kept} == {0}


@posix_only
def test_a_dangling_link_is_listed_with_its_cause(site, folder):
    site.new("North", "South")
    (folder / "kept/games/0123456789ab.json").symlink_to("gone.json")
    labels = {game["label"] for game in site.call("games")["games"]}
    assert labels == {"North v South", "A game that cannot be opened"}
    assert len(site.call("games/0123456789ab/delete")["games"]) == 1


def test_two_servers_lose_no_change_that_they_accepted(site, folder):
    other = Site(folder / "kept")
    other.game = site.new()
    words = ["AA", "AB", "AD", "AE", "AG", "AH", "AI", "AL", "AM", "AN", "AR", "AS", "AT", "AW"]

    def ban(server, some):
        for word in some:
            while word not in server.on_game("show")["words"]["ban"]:
                with suppress(Refused):
                    server.do("rule_on", word=word, is_allowed=False)
                    break

    with ThreadPoolExecutor() as pool:
        list(pool.map(ban, [site, other], [words[::2], words[1::2]]))
    other.close()
    assert site.on_game("show")["words"]["ban"] == words


def test_a_list_that_is_removed_answers_no_more(site):
    site.do("rack", seat=0, tiles="CAT")
    with_list = site.send("cat\n", "mine.txt", to="add-list")["snapshot"]
    assert site.ask("words", text="*")["found"] == ["CAT"]
    site.on_game("remove-list")
    site.do("restore", **with_list)
    assert "word list is not there" in site.ask("words", text="*")["error"]
