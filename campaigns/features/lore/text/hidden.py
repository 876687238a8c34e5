"""Splits a page into open text and secrets, and leaves out its comments. `secret_marks` says where those are."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import groupby, pairwise
from textwrap import dedent

from msgspec import Struct

from campaigns.features.lore.text.merging import BoundedMatcher
from campaigns.features.lore.text.note import normalised
from campaigns.features.lore.text.secret_marks import Hidden, Span, find_hidden, merged_spans
from rules.refusal import Refusal
from rules.words import counted

MOST_SECRETS = 300

_QUOTING = re.compile(r"^[ \t]*> ?", re.MULTILINE)
_PARAGRAPH_START = re.compile(r"\A\n*|\n(?:[ \t]*\n){2,}|\n\n")

# This is cached because one change to a page reads it once for each seat, before and after.
_found_in = lru_cache(maxsize=8)(find_hidden)


class Part(Struct, frozen=True):
    text: str
    secret: str = ""
    """The secret's id, or empty for open text."""
    title: str = ""


def _stretches(body: str) -> Iterator[tuple[Hidden | None, Span]]:
    """Cut the text outside comments into spans. Yield each with the innermost secret that contains it, or None."""
    found = _found_in(body)
    edges = {0, len(body), *(edge for each in found for edge in (each.start, each.end))}
    # The heap's first item is a comment if one is open, and otherwise the secret that began last.
    opened: list[tuple[bool, int]] = []
    waiting = 0
    for start, end in pairwise(sorted(edges)):
        while waiting < len(found) and found[waiting].start <= start:
            heappush(opened, (bool(found[waiting].secret), -waiting))
            waiting += 1
        while opened and found[-opened[0][1]].end <= start:
            heappop(opened)
        holder = found[-opened[0][1]] if opened else None
        if holder is None or holder.secret:
            yield holder, (start, end)


def _tidied(text: str) -> str:
    """Collapse runs of blank lines, which would show where something was taken out."""
    return re.sub(r"\n(?:[ \t]*\n){2,}", "\n\n", text).strip("\n")


def _part(body: str, holder: Hidden | None, spans: list[Span]) -> Part:
    def within(limits: Span) -> str:
        return "".join(body[max(start, limits[0]) : min(end, limits[1])] for start, end in spans)

    if holder is None:
        return Part(_tidied(within((0, len(body)))))
    text = _QUOTING.sub("", within(holder.text)) if holder.is_quoted else dedent(within(holder.text))
    return Part(_tidied(text), holder.secret, within(holder.title).strip())


def parts(body: str, may_read: Callable[[str], bool] = lambda secret: True) -> list[Part]:
    """Split a page into its open text and the secrets that `may_read` allows. Comments are left out.

    The text on either side of an unreadable secret is joined, as if the secret had never been there.
    """
    body = normalised(body)
    readable = ((holder, span) for holder, span in _stretches(body) if holder is None or may_read(holder.secret))
    read = []
    for holder, stretches in groupby(readable, key=lambda each: each[0]):
        spans = [span for _, span in stretches]
        part = _part(body, holder, spans)
        if part.text.strip() or (holder and holder.start == spans[0][0]):
            read.append(part)
    return read


def as_markdown(read: list[Part]) -> str:
    def quoted(part: Part) -> str:
        return "\n".join(f"> {line}".rstrip() for line in (f"[!secret] {part.title}", *part.text.splitlines()))

    return "\n\n".join(quoted(part) if part.secret else part.text for part in read)


def open_text(body: str) -> str:
    """Return the page's Markdown without its secrets and comments."""
    return as_markdown(parts(body, lambda secret: False))


def has_hidden(text: str) -> bool:
    return bool(_found_in(normalised(text)))


def describe_hidden(body: str) -> list[str]:
    """Describe what the page hides from players, with a phrase for each kind of thing."""
    body = normalised(body)
    found = _found_in(body)
    secrets = Counter(each.description for each in found if each.secret)
    phrases = [phrase if count == 1 else f"{phrase} ({count} times)" for phrase, count in secrets.items()]
    comments = [each for each in found if not each.secret]
    if closed := sum(not each.is_open_ended for each in comments):
        phrases.append(counted(closed, "comment"))
    if unclosed := next((each for each in comments if each.is_open_ended), None):
        words = " ".join(body[unclosed.start : unclosed.start + 30].split())
        phrases.append(f"everything from “{words}” on, because a comment is not closed")
    return phrases


def check_hidden_limits(body: str) -> None:
    counts = Counter("secrets" if each.secret else "comments" for each in _found_in(normalised(body)))
    for what, count in counts.items():
        if count > MOST_SECRETS:
            raise Refusal(f"A page can have {MOST_SECRETS} {what} at most; this has {count:,}. Split it into two.")


def with_hidden_from(body: str, edited: str) -> str:
    """Put the body's secrets and comments back into an edit of its open text.

    Each goes after the paragraph that it followed. The edit could change how they are read there, for example by
    putting a code block around one. They go to the end of the page in that case.
    """
    body = normalised(body)
    found = _found_in(body)
    if not found:
        return edited
    spans = merged_spans(found)
    open_ends = {each.end for each in found if each.is_open_ended}
    pieces = [_standing_alone(body[start:end]) for start, end in spans]
    paragraphs, places = edited.split("\n\n"), _places_in(edited, body, spans)
    # A piece without a closing mark stays last, so that it hides no other text.
    last = [len(paragraphs) + (end in open_ends) for _, end in spans]
    closed_in_place = [
        late if end in open_ends else place for place, late, (_, end) in zip(places, last, spans, strict=True)
    ]
    for layout in (places, closed_in_place, last):
        placed = [*zip(layout, pieces, strict=True), *enumerate(paragraphs)]
        result = "\n\n".join(text for _, text in sorted(placed, key=lambda each: each[0]) if text)
        if open_text(result).split() == edited.split():
            return result
    raise Refusal("The note cannot be saved like that. Close any code block with ```, and check its footnotes.")


def _standing_alone(piece: str) -> str:
    """Make a hidden piece valid by itself.

    A comment from a Mermaid diagram needs a closing mark outside the diagram.
    """
    piece = piece.rstrip("\n")
    is_from_diagram = piece.startswith("%%") and "\n" not in piece and piece.count("%%") % 2
    return f"{piece} %%" if is_from_diagram else piece


def _places_in(edited: str, body: str, spans: list[Span]) -> list[int]:
    """Count, for each hidden span of the body, how many of the edit's paragraphs come before it."""
    old, new = open_text(body).split("\n\n"), edited.split("\n\n")
    moved_to = {0: 0}
    for tag, old_start, old_end, new_start, new_end in BoundedMatcher(None, old, new).get_opcodes():
        for index in range(old_start + 1, old_end + 1):
            moved_to[index] = new_start + index - old_start if tag == "equal" else new_end
    shown = "".join(body[start:end] for holder, (start, end) in _stretches(body) if holder is None)
    starts, blank = [each.end() for each in _PARAGRAPH_START.finditer(shown)], len(shown) - len(shown.lstrip())
    places, taken_out = [], 0
    for start, end in spans:
        paragraphs = bisect_left(starts, start - taken_out) if start - taken_out > blank else 0
        taken_out += end - start
        places.append(moved_to.get(paragraphs, len(new)))
    return places
