"""Where each page and file goes in a GM's export. An import uses the same paths to recognise them when they return."""

from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import PurePosixPath
from typing import TypeVar

from msgspec.structs import replace

from campaigns.features.lore.models import Attachment, Page, Picture
from campaigns.features.lore.text.note import Note
from campaigns.features.lore.vault.reading import UNSAFE, WIDE
from rules.words import folded

Key = TypeVar("Key")

ROOT = "Lore"
PLAYERS_FOLDER = "Players’ notes"
PAGE_ORDER = ("author", "sort_key", "id")


def path_for(folder: str, name: str) -> PurePosixPath:
    return PurePosixPath(folder, name.translate(str.maketrans(UNSAFE, WIDE)))


def made_unique(wanted: Mapping[Key, PurePosixPath]) -> dict[Key, PurePosixPath]:
    """Give each path to the first that wants it, and number the others. Many disks ignore letter case."""
    owners: dict[str, Key] = {}
    for key, path in wanted.items():
        owners.setdefault(folded(str(path)), key)
    unique = dict(wanted)
    for key, path in wanted.items():
        numbers = count(2)
        while owners.setdefault(folded(str(unique[key])), key) != key:
            unique[key] = path.with_stem(f"{path.stem} {next(numbers)}")
    return unique


def page_paths(pages: Iterable[Page]) -> dict[Page, PurePosixPath]:
    return made_unique(
        {page: path_for(PLAYERS_FOLDER if page.author else page.folder, f"{page.title}.md") for page in pages}
    )


def file_paths(campaign_id: str) -> dict[PurePosixPath, list[Attachment | Picture]]:
    """Return the rows that make up each of the GM's files. The first is the nearest to how the file came."""
    attachments = Attachment.objects.filter(campaign=campaign_id, arriving=False).order_by("id")
    pictures = Picture.objects.filter(campaign=campaign_id, arriving=False, author="").order_by("id")
    rows: dict[tuple[str, str], list[Attachment | Picture]] = {}
    for queryset in (attachments, pictures):
        for row in queryset:
            rows.setdefault((row.folder, row.file_name), []).append(row)
    paths = made_unique({place: path_for(*place) for place in sorted(rows)})
    return {path: rows[place] for place, path in paths.items()}


def as_note(page: Page) -> Note:
    """Turn a page into a note. Former titles become aliases, so that old links still work after an import."""
    aliases = tuple(dict.fromkeys((*page.aliases, *page.former_titles)))
    return Note(page.body, replace(page.labels, aliases=aliases), page.front)
