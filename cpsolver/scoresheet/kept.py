"""A game that is kept: its sheet, its words, and any other line that is being tried."""

from dataclasses import dataclass, replace

from cpsolver.game.game import with_item
from cpsolver.scoresheet.setting_up import usual_names
from cpsolver.scoresheet.sheet import Scoresheet, rack_behind


@dataclass(frozen=True)
class KeptGame:
    sheet: Scoresheet
    variation: Scoresheet | None = None  # while there is one, changes go to it
    branch: int = 0  # the turns after which it left the game
    title: str = ""
    word_list: str = ""  # its key, or nothing for the usual one
    ban: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    revision: int = 0  # counts the changes, so that two tabs cannot undo each other's

    @property
    def current(self) -> Scoresheet:
        return self.variation or self.sheet

    @property
    def label(self) -> str:
        names = self.sheet.names
        is_game = self.sheet.events or names != usual_names(len(names))
        return self.title or (" v ".join(names) if is_game else "Untitled board")

    def has_the_turns_of(self, other: "KeptGame") -> bool:
        is_same_line = (self.variation is None) == (other.variation is None)
        return is_same_line and self.current.events == other.current.events

    def continued(self, turns: int | None, sheet: Scoresheet) -> "KeptGame":
        """With this sheet in place of the one after so many turns. The past is never rewritten."""
        is_latest = turns is None or turns >= len(self.sheet.turns)
        if is_latest and not self.variation:
            return replace(self, sheet=sheet)
        return self.trying(turns, sheet)

    def trying(self, turns: int | None, sheet: Scoresheet) -> "KeptGame":
        if self.variation:
            return replace(self, variation=sheet)
        branch = len(self.sheet.up_to(turns).turns)
        return replace(self, variation=_with_next_rack(sheet, self.sheet, branch), branch=branch)


def _with_next_rack(variation: Scoresheet, sheet: Scoresheet, branch: int) -> Scoresheet:
    """Whatever is tried, the next player holds what the record says that they held."""
    for turn in sheet.turns[branch + 1 : branch + 2]:
        if len(variation.turns) == branch + 1 and turn.seat == variation.game.to_move:
            racks = with_item(variation.written_racks, turn.seat, rack_behind(turn))
            return replace(variation, written_racks=racks)
    return variation
