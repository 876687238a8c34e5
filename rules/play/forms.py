"""Reading the fields of a builder's form."""

import re
from collections.abc import Mapping

from rules.refusal import Refusal


def number(form: Mapping[str, str], name: str, default: int = 0) -> int:
    text = form.get(name, "").strip().replace("−", "-")
    if not text:
        return default
    if not re.fullmatch(r"[+-]?\d{1,6}", text):
        raise Refusal(f"“{text[:20]}” is not a whole number of up to six digits.")
    return int(text)


def word_list(form: Mapping[str, str], name: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in re.split(r"[,;\n、，]", form.get(name, "")) if each.strip())
