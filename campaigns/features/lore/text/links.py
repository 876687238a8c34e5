"""Reads a link's target, and chooses among several pages or pictures that have that name."""

import posixpath
from collections.abc import Iterable
from typing import TypeVar

from django.utils.text import slugify
from msgspec import Struct

from rules.words import folded

Thing = TypeVar("Thing")


class Link(Struct, frozen=True):
    target: str
    """The target as it was written, without any heading. It is empty for a link within the page."""
    heading: str = ""

    @property
    def path(self) -> str:
        return folded(self.target).removesuffix(".md").strip()

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2].strip()


def link_to(text: str) -> Link:
    target, *headings = text.split("#")
    return Link(target.strip(), headings[-1].strip() if headings else "")


def anchor(heading: str) -> str:
    return slugify(heading, allow_unicode=True)


class Candidate(Struct, frozen=True):
    folder: str
    rank: int = 0
    """The lowest rank wins. A title beats an alias or former title, and the GM's page beats a player's."""


def best(link: Link, from_folder: str, named: Iterable[tuple[Candidate, Thing]]) -> Thing | None:
    """Choose among things that have the link's name, as Obsidian does: the nearest one that fits the link's folders."""
    here, folders = folded(from_folder), link.path.rpartition("/")[0]
    relative = posixpath.normpath(posixpath.join("/", here, folders)).strip("/")

    def fits(folder: str) -> bool:
        return not folders or folder == relative or f"/{folder}".endswith(f"/{folders.strip('/')}")

    def distance(each: tuple[Candidate, Thing]) -> tuple[int, bool, int, str]:
        folder = folded(each[0].folder)
        return each[0].rank, folder != relative, len(folder), folder

    found = min((each for each in named if fits(folded(each[0].folder))), key=distance, default=None)
    return found and found[1]
