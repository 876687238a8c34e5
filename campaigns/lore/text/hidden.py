"""The parts of a page that are not for every reader: secret callouts, and %% comments %%.

They are found line by line, before any Markdown is read, so that nothing around one (an unclosed code fence, a
list, another quote) can turn it into ordinary text.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from hashlib import sha256

from msgspec import Struct

from campaigns.lore.text.merging import BoundedMatcher

_MARKER = r"[ \t\d.)*+-]*>[ \t\d.)*+>-]*\[![ \t]*(?:secret|gm)\b[^\]\n]*\][+-]?"
_SECRET = re.compile(rf"^{_MARKER}(.*)((?:\n(?!{_MARKER})[ \t]*\S.*)*)", re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)", re.DOTALL)
_QUOTING = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_PARAGRAPH_START = re.compile(r"\A\n*|\n(?:[ \t]*\n){2,}|\n\n")

Span = tuple[int, int]


class Part(Struct, frozen=True):
    text: str
    secret: str = ""
    """A secret is known by its wording, so one that is rewritten is a new one, and hidden again."""
    title: str = ""


def _without(body: str, span: Span, gaps: list[Span]) -> str:
    kept, (position, end) = [], span
    first, last = bisect_right(gaps, position, key=lambda gap: gap[1]), bisect_left(gaps, end, key=lambda gap: gap[0])
    for start, stop in gaps[first:last]:
        kept.append(body[position:start])
        position = stop
    return "".join(kept) + body[position:end]


def _tidied(text: str) -> str:
    """A gap of blank lines would show where something was taken out."""
    return re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", text).strip("\n")


def _parts(body: str) -> Iterator[Part]:
    comments, position = [each.span() for each in _COMMENT.finditer(body)], 0
    for match in _SECRET.finditer(body):
        yield Part(_without(body, (position, match.start()), comments))
        title, text = (_without(body, match.span(group), comments) for group in (1, 2))
        yield Part(_QUOTING.sub("", text).strip("\n"), sha256(match[0].encode()).hexdigest()[:16], title.strip())
        position = match.end()
    yield Part(_without(body, (position, len(body)), comments))


def parts(body: str, may_read: Callable[[str], bool] = lambda secret: True) -> list[Part]:
    """Without comments, and with the text either side of an unread secret joined as if it had never been there."""
    runs: list[list[Part]] = []
    for part in _parts(body):
        if part.secret and not may_read(part.secret):
            continue
        if runs and not part.secret and not runs[-1][0].secret:
            runs[-1].append(part)
        else:
            runs.append([part])
    joined = (run[0] if run[0].secret else Part(_tidied("".join(each.text for each in run))) for run in runs)
    return [part for part in joined if part.secret or part.text.strip()]


def as_markdown(read: list[Part]) -> str:
    def quoted(part: Part) -> str:
        return "\n".join(f"> {line}".rstrip() for line in (f"[!secret] {part.title}", *part.text.splitlines()))

    return "\n\n".join(quoted(part) if part.secret else part.text for part in read)


def open_text(body: str) -> str:
    return as_markdown(parts(body, lambda secret: False))


def has_hidden(text: str) -> bool:
    return bool(_SECRET.search(text) or _COMMENT.search(text))


def _hidden_spans(body: str) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(each.span() for pattern in (_SECRET, _COMMENT) for each in pattern.finditer(body)):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def with_hidden_from(body: str, edited: str) -> str:
    """An edit of the body's open text, with each hidden part put back after the paragraph that it followed."""
    spans = _hidden_spans(body)
    if not spans:
        return edited
    old, new = open_text(body).split("\n\n"), edited.split("\n\n")
    moved_to = {0: 0}
    for tag, old_start, old_end, new_start, new_end in BoundedMatcher(None, old, new).get_opcodes():
        for index in range(old_start + 1, old_end + 1):
            moved_to[index] = new_start + index - old_start if tag == "equal" else new_end
    placed = [(float(index), text) for index, text in enumerate(new)]
    shown, taken_out = _without(body, (0, len(body)), spans), 0
    starts, blank = [each.end() for each in _PARAGRAPH_START.finditer(shown)], len(shown) - len(shown.lstrip())
    for start, end in spans:
        paragraphs = bisect_left(starts, start - taken_out) if start - taken_out > blank else 0
        taken_out += end - start
        # An unclosed comment runs to the end of the page, so it must stay there.
        unclosed = end == len(body) and body.count("%%") % 2
        placed.append((len(new) if unclosed else moved_to.get(paragraphs, len(new)) - 0.5, body[start:end]))
    return "\n\n".join(text for _, text in sorted(placed, key=lambda each: each[0]) if text)
