"""Reading the fields of a builder's form."""

import re
from collections.abc import Mapping

from rules.refusal import Refusal

MOST_DIGITS = 6


def number(form: Mapping[str, str], name: str, default: int = 0) -> int:
    text = form.get(name, "").strip().replace("−", "-")
    if not text:
        return default
    whole = re.fullmatch(r"([+-]?\d+)(\.0*)?", text)
    if not whole:
        raise Refusal(f"“{text[:20]}” is not a whole number.")
    if len(whole[1].lstrip("+-")) > MOST_DIGITS:
        raise Refusal(f"“{text[:20]}” has more than {MOST_DIGITS} digits.")
    return int(whole[1])


def word_list(form: Mapping[str, str], name: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in re.split(r"[,;\n、，]", form.get(name, "")) if each.strip())
