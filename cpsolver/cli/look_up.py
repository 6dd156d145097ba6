"""The commands `words`, `terms` and `rules`."""

from __future__ import annotations

from typing import Any

import click

import cpsolver
from cpsolver.render.tables import counted, printable, table, words_line
from . import options
from .commands import Command
from .options import CommonOptions
from .terminal import show

_ORDERS = click.Choice(["length", "score"])


@click.command(cls=Command)
@click.argument("typed", nargs=-1, metavar="[WORD]...")
@options.value("--anagram", "TILES", "Words that use all of these; ? is a blank.")
@options.value("--pattern", "PATTERN", "Words that fit; ? is one tile and * any run.")
@click.option(
    "--from", "tiles", metavar="TILES", help="Words that some of these make, with scores."
)
@click.option("--by", type=_ORDERS, default="length", help="With --from: what comes first.")
@options.common
def words(common: CommonOptions, typed: list[str], **search: Any) -> int:
    """Look up words and their hooks, or find the words in some tiles, anagrams and patterns.

    A hook is a letter that makes another word in front or at the back. The exit status is 1 if any
    WORD is not in the list.

    \b
    Examples:
      cpsolver words heat qi
      cpsolver words --from QUIZE --by score
      cpsolver words --anagram "RETINA?" --pattern "*ING"
    """
    asked = [word for text in typed for word in text.replace(",", " ").split()]
    if bool(asked) == any(search[name] for name in ("anagram", "pattern", "tiles")):
        raise click.UsageError("give words to look up, or else --anagram or --pattern, or --from")
    if not asked:
        found = cpsolver.find_words(**search, **common.sources)
        lines = [table(list(found.scores.items()))] if found.scores else found.words
        total = f"{counted(len(found.words), 'word')} in {printable(found.word_list)}."
        show(cpsolver.to_json(found) if common.json else "\n".join([*lines, total]))
        return 0
    lexicon = cpsolver.load_words(common.words, common.rules, encoding=common.encoding)
    entries = [cpsolver.look_up(word, rules=common.rules, words=lexicon) for word in asked]
    show("\n".join(map(cpsolver.to_json, entries)) if common.json else _report(entries))
    return int(not all(entry.valid for entry in entries))


def _report(entries: list[cpsolver.Lookup]) -> str:
    rows = [
        (each.word, "yes" if each.valid else "no", " ".join(each.front), " ".join(each.back))
        for each in entries
    ]
    heading = ("word", "valid", "front hooks", "back hooks")
    return f"{table([heading, *rows])}\n{words_line(entries[0].word_list)}"


@click.command(cls=Command)
@options.models
@options.common
def terms(common: CommonOptions, models: tuple[str, ...]) -> None:
    """List the terms that objectives and conditions can use."""
    known = cpsolver.terms(models, encoding=common.encoding).values()
    if common.json:
        for term in known:
            described = {"name": term.name, "parameters": term.parameters, "meaning": term.meaning}
            show(cpsolver.to_json(described))
    else:
        show(table([(term.usage, term.meaning) for term in known]))


@click.command(cls=Command)
@options.common
def rules(common: CommonOptions) -> None:
    """List the rule sets.

    With --rules FILE, that file is checked and listed too.
    """
    known = map(cpsolver.load_rules, [*cpsolver.presets(), common.rules])
    listed = [_summary(each) for _, each in dict.fromkeys((each.name, each) for each in known)]
    if common.json:
        show("\n".join(map(cpsolver.to_json, listed)))
    else:
        show(table([list(listed[0]), *(list(summary.values()) for summary in listed)]))


def _summary(rules: cpsolver.Rules) -> dict[str, object]:
    return {
        "name": rules.name,
        "board": f"{rules.height}x{rules.width}",
        "tiles": len(rules.bag),
        "blanks": rules.bag.blanks,
        "rack_size": rules.rack_size,
        "most_tiles": rules.most_tiles,
        "bingo_bonus": rules.bingo_bonus,
        "exchange_limit": rules.exchange_limit,
        "scoreless_turns": rules.scoreless_turns,
        "leftovers": rules.leftovers,
        "last_turns": rules.last_turns,
        "words": rules.words.name if rules.words else "needs --words",
    }
