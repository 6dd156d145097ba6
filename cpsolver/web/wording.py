"""Messages name arguments as Python does. The page has its own names for them."""

import traceback

from cpsolver.errors import Error, with_flags

_NAMES = {
    "give one with `words=`": "add or choose one under Settings",
    "choose one with `words=`": "choose one under Settings",
    "give one with `rack=`": "type one",
    "give the whole of it with `rack=`": "type the whole of it",
    "`any_rack=True`": "“Any rack”",
    "`pareto=True`": "“Trade-offs”",
    "give it with `require=`": "put it under “Only if”",
    "`words=`": "Settings",
    "needs its own `rules=`": "needs its own rules, under Settings",
    "give `opponent=` and `empty_bag=True`": "type both racks, and tick “No bag” under Settings",
    "`empty_bag=True`": "“No bag” under Settings",
    "`simulate()`": "Simulate",
    "name its encoding with `encoding=`": "save it as UTF-8",
}


def for_the_page(message: str) -> str:
    for python, page in _NAMES.items():
        message = message.replace(python, page)
    return with_flags(message)


def cause_of(error: BaseException) -> str:
    if isinstance(error, Error):
        return for_the_page(str(error))
    if isinstance(error, MemoryError):
        return "out of memory"
    traceback.print_exception(error)
    return "cpsolver failed, and its terminal says how"
