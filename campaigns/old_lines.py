"""Add facts to log lines that release 0.1.0 stored. A database migration and the archive's import both use this.

That release stored only sentences and dice, so this is the one place that reads English to learn what happened.
It adds only the facts that a recap needs. It works on plain JSON, so that later changes to `Line` cannot break it.
"""

import re
from typing import Any

_ROUND = re.compile(r"Round ([0-9]{1,9})")
_RESULT = re.compile(r"(-?[0-9]{1,18})(?: success(?:es)?)?(?:, (pass|fail))?")


def upgraded_lines(lines: Any) -> Any:
    """Give an entry's lines with their facts. Anything that is malformed is passed on for the caller to refuse."""
    return [_upgraded_line(line) for line in lines] if isinstance(lines, list) else lines


def _upgraded_line(line: Any) -> Any:
    match line:
        case {"facts": _}:
            return line
        case {"kind": "fight", "text": str(text)}:
            return line | {"facts": {"outcome": "ended" if text.startswith("The fight is over") else "began"}}
        case {"kind": "round", "text": str(text)} if number := _ROUND.fullmatch(text):
            return line | {"facts": {"round": int(number[1])}}
        case {"kind": "roll" | "say" | "emote" as kind, "text": str(text), "throws": list(throws)}:
            return line | {"throws": [_upgraded_throw(throw, kind, text) for throw in throws]}
    return line


def _upgraded_throw(throw: Any, kind: str, text: str) -> Any:
    """Give a typed formula its total. A roll on a random table does not quote its formula, and gets none."""
    match throw:
        case {"label": str(formula), "result": str(result)} if kind != "roll" or formula in text:
            if found := _RESULT.fullmatch(result):
                return throw | {"total": int(found[1])} | ({"passed": found[2] == "pass"} if found[2] else {})
    return throw
