"""The page's questions about a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import cpsolver
from cpsolver import limits
from cpsolver.arguments import check_range
from cpsolver.errors import IllegalPlay, InputError, Interrupted
from cpsolver.game import Endgame, Position, Simulation
from .answer_view import (
    answer_view,
    hint_text,
    inference_view,
    lookahead_view,
    plan_view,
    recount_view,
)
from .precompiling import ENDGAME, PLANS, SIMULATION
from .request import Json, RequestContext, page_text
from .review_view import review_view
from .searches import FieldError, Reporter

Result = TypeVar("Result")


_GLANCE = 0.05  # seconds: enough to find a fault in a term


@dataclass(frozen=True, kw_only=True)
class Questions(RequestContext):
    """What the page can ask about a game. Each public method makes one public call."""

    report: Reporter

    def solve(
        self,
        *,
        objectives: list[str],
        require: list[str],
        top: int = 10,
        any_rack: bool = False,
        exchanges: bool = False,
        replies: bool = False,
        pareto: bool = False,
        explain: bool = False,
    ) -> Json:
        check_range("plays", top, 1, limits.LISTED_PLAYS)
        game, position = self.record.game, self._position()
        options: Json = {"any_rack": any_rack, "replies": replies, "explain": explain}
        options["exchanges"] = exchanges and not game.unknown[game.to_move]  # half a rack has none
        options |= {"top": 1 if pareto else top, "pareto": pareto, "progress": self._count}
        search = partial(cpsolver.solve, position, _given(*objectives), **options)
        answer = self._answered(search, objectives, require)
        return answer_view(answer) | {"hasMore": len(answer.plays) == top < limits.LISTED_PLAYS}

    def hint(self, *, objectives: list[str], exchanges: bool) -> Json:
        search = partial(cpsolver.solve, self._position(), objectives, exchanges=exchanges)
        return {"text": hint_text(self._answered(search, objectives, []).best)}

    def simulate(self, *, objectives: list[str], require: list[str], infer: bool = False) -> Json:
        # The page starts with "score", but "score + leave" picks better candidates.
        asked = [] if "".join(objectives).strip() == "score" else _given(*objectives)
        position, wins = self._whole_position(), self.settings.wins_for(self.record.rules)
        self.settings.precompiler.wait_to_look_ahead(position.bag_size, simulates=True)
        options: Json = {"wins": wins, "infer": infer and bool(position.other_turns)}
        search = partial(cpsolver.simulate, position, asked, progress=self._show, **options)
        return lookahead_view(self._answered(search, objectives, require))

    def endgame(self, *, require: list[str], top: int = 1) -> Json:
        check_range("plays", top, 1, limits.LISTED_PLAYS)
        if (position := self._whole_position()).bag_size <= limits.PRE_ENDGAME_BAG:
            self.settings.precompiler.wait_for(ENDGAME, *[SIMULATION] * bool(position.bag_size))
        search = partial(cpsolver.endgame, position, top=top, progress=self._show)
        found = self._answered(search, [], require)
        return lookahead_view(found) | {"hasMore": len(found.plays) == top < limits.LISTED_PLAYS}

    def plan(self, *, objectives: list[str], require: list[str], turns: int, draws: str) -> Json:
        self.settings.precompiler.wait_for(PLANS)
        options: Json = {"turns": turns, "draws": draws, "progress": self._count}
        search = partial(cpsolver.plan, self._position(), _given(*objectives), **options)
        return plan_view(self._answered(search, objectives, require))

    def infer(self) -> Json:
        self.settings.precompiler.wait_for(SIMULATION)
        return inference_view(cpsolver.infer(self._position(), words=self.lexicon))

    def recount(self, *, sheet: str) -> Json:
        if sheet.startswith("@"):  # the call would read the file that it names
            raise InputError("paste the scores themselves: the page opens no file by its name")
        position = replace(self.record.position, doubts=self.game.doubts)
        search = partial(
            cpsolver.recount, position, sheet, words=self.lexicon, progress=self._count
        )
        return recount_view(_even_if_stopped(search))

    def english_rules(self) -> Json:
        return {"key": self.settings.english_rules_for(self.game)}

    def review(self, *, by: str) -> Json:
        record = self.game.record
        self.settings.precompiler.wait_to_look_ahead(len(record.game.bag), simulates=by == "win")
        given: Json = {"words": self.lexicon, "wins": self.settings.wins_for(record.rules)}
        search = partial(cpsolver.review, record, by=by, progress=self._count, **given)
        return review_view(_even_if_stopped(search))

    def words(self, *, text: str, is_anagram: bool = False) -> Json:
        """A word with its hooks, or else the words that fit a pattern or use some tiles."""
        rules, lexicon = self.record.rules, self.lexicon
        if not is_anagram and not set(text) & set("?*._"):
            return {"entry": vars(cpsolver.look_up(text, rules=rules, words=lexicon))}
        anagram, pattern = (text, None) if is_anagram else (None, text)
        found = cpsolver.find_words(anagram=anagram, pattern=pattern, rules=rules, words=lexicon)
        return {"found": found.words[: limits.LISTED_WORDS], "total": len(found.words)}

    def _count(self, done: int, total: int) -> None:
        self.report(lambda: {"done": done, "total": total})

    def _show(self, so_far: Simulation | Endgame) -> None:
        self.report(lambda: lookahead_view(so_far, is_running=True))

    def _position(self) -> Position:
        if self.record.is_over:
            raise IllegalPlay("the game is over")
        return replace(self.record.position, doubts=self.game.doubts)

    def _whole_position(self) -> Position:
        """The position, if the mover's whole rack is known. Looking ahead needs that."""
        game, position = self.record.game, self._position()
        if game.unknown[game.to_move]:
            part = f"{len(position.rack)} of its {game.held[game.to_move]} tiles"
            raise InputError(
                f"looking ahead needs the whole rack, and this has {part}. For a composed puzzle,"
                " see “No bag” under Settings"
            )
        return position

    def _answered(
        self, search: Callable[..., Result], objectives: list[str], require: list[str]
    ) -> Result:
        """Search with the game's words and terms. An error names the page's field at fault."""
        if len(objectives) > 2 or len("".join(require)) > limits.EXPRESSION_LENGTH:
            most = f"{limits.EXPRESSION_LENGTH:,} characters of conditions"
            raise InputError(f"the page takes two objectives, and {most}")
        sources: Json = {"words": self.lexicon, "models": self.settings.terms}

        def fault(objective: str = "", require: Sequence[str] = ()) -> str:
            position = self.record.position
            briefly = {"any_rack": not position.rack, "time_limit": _GLANCE, **sources}
            try:
                cpsolver.solve(position, _given(objective), require=_given(*require), **briefly)
            except InputError as error:
                return page_text(error)
            return ""

        try:
            return _even_if_stopped(partial(search, require=_given(*require), **sources))
        except InputError:
            if not fault():
                for number, objective in enumerate(objectives, 1):
                    if cause := fault(objective):
                        raise FieldError(cause, f"objective{number}") from None
                if cause := fault(require=require):
                    raise FieldError(cause, "require") from None
            raise


def _given(*expressions: str) -> list[str]:
    return [text for text in expressions if text.strip()]


def _even_if_stopped(search: Callable[[], Result]) -> Result:
    try:
        return search()
    except Interrupted as interruption:
        so_far: Result = interruption.so_far
        return so_far
