"""Two people's edits of the same text, made into one."""

from difflib import SequenceMatcher


def _kept_lines(base: list[str], edit: list[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, base, edit).get_matching_blocks()
    return {old + offset: new + offset for old, new, size in blocks for offset in range(size)}


def merged(was: str, theirs: str, mine: str) -> tuple[str, bool]:
    """The text, and whether both changed the same lines, in which case both versions of those are kept."""
    if theirs in (was, mine):
        return mine, False
    base, first, second = (text.split("\n") for text in (was, theirs, mine))
    in_first, in_second = _kept_lines(base, first), _kept_lines(base, second)
    anchors = [(line, in_first[line], in_second[line]) for line in sorted(in_first.keys() & in_second.keys())]
    lines: list[str] = []
    clashed, starts = False, (0, 0, 0)
    for ends in (*anchors, (len(base), len(first), len(second))):
        old, one, other = (
            text[start:end] for text, start, end in zip((base, first, second), starts, ends, strict=True)
        )
        if one == old or other in (old, one):
            lines += other if one == old else one
        else:
            lines += [*one, *other]
            clashed = True
        lines += base[ends[0] : ends[0] + 1]
        starts = (ends[0] + 1, ends[1] + 1, ends[2] + 1)
    return "\n".join(lines), clashed
