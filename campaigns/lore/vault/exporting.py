"""A campaign's lore, as far as one viewer may read it, as a zipped vault."""

import zipfile
from itertools import count
from pathlib import PurePosixPath
from typing import IO

from msgspec.structs import replace

from campaigns.lore.models import Page, Picture
from campaigns.lore.shelf import Shelf
from campaigns.lore.text.hidden import as_markdown
from campaigns.lore.text.note import Note, write_note
from campaigns.lore.vault.reading import UNSAFE, WIDE
from rules.words import folded

ROOT = PurePosixPath("Lore")


def _note(shelf: Shelf, page: Page) -> Note:
    if not shelf.viewer.is_gm:
        return Note(as_markdown(shelf.parts(page)), replace(page.labels, aliases=()))
    # Former titles go as aliases, so that old links still resolve when the vault comes back.
    aliases = tuple(dict.fromkeys((*page.aliases, *page.former_titles)))
    return Note(page.body, replace(page.labels, aliases=aliases), page.front)


def write_vault(shelf: Shelf, file: IO[bytes]) -> None:
    is_gm, taken = shelf.viewer.is_gm, set[str]()

    def free_path(folder: str, name: str) -> str:
        # A folder's name, such as Villains, is the GM's to know.
        path = ROOT / (folder if is_gm else "") / name.translate(str.maketrans(UNSAFE, WIDE))
        tries = (str(path.with_stem(f"{path.stem} {number}") if number > 1 else path) for number in count(1))
        free = next(each for each in tries if folded(each) not in taken)
        taken.add(folded(free))
        return free

    shown = shelf.pictures_in(shelf.pages())
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for page in list(shelf.pages().order_by("author", "sort_key", "id")):
            archive.writestr(free_path(page.folder, f"{page.title}.md"), write_note(_note(shelf, page)))
        pictures = Picture.objects.filter(campaign=shelf.campaign_id, arriving=False).order_by("id")
        for picture in (each for each in pictures if each.id in shown or (is_gm and not each.author)):
            archive.writestr(free_path(picture.folder, picture.file_name), picture.read(), zipfile.ZIP_STORED)
