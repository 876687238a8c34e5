"""Work out which of a vault's files are pages and files that the campaign has already."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import PurePosixPath

from campaigns.features.lore.models import Attachment, Page, Picture
from campaigns.features.lore.vault import layout
from campaigns.features.lore.vault.files import File, Vault
from rules.words import folded


def _key(path: PurePosixPath) -> str:
    return folded(str(path))


def _note_key(file: File) -> str:
    return _key(file.path.with_suffix(".md"))


class Matches:
    """The vault's files, with their paths inside it, and what each one is a version of."""

    def __init__(self, campaign_id: str, vault: Vault) -> None:
        live = Page.objects.filter(campaign=campaign_id, state=Page.State.LIVE).order_by(*layout.PAGE_ORDER)
        self._page_paths = layout.page_paths(live.filter(author="").only("title", "folder", "author", "former_titles"))
        self._file_paths = layout.file_paths(campaign_id)
        self._players_notes = defaultdict(list)
        for page in live.exclude(author=""):
            self._players_notes[folded(page.title)].append(page)
        self._players_pictures = set(
            Picture.objects.filter(campaign=campaign_id).exclude(author="").values_list("name", flat=True)
        )
        self.depth = self._depth_of_root(vault)
        files = [file.below(self.depth) for file in vault.files]
        self.notes = [file for file in files if file.is_note]
        self.attachments = [file for file in files if not file.is_note]
        self.pages: dict[PurePosixPath, Page] = {}
        self._match_pages(lambda file: f"{file.folder}/{file.title}", lambda page: [f"{page.folder}/{page.title}"])
        self._match_pages(_note_key, lambda page: [_key(self._page_paths[page])])
        self._match_pages(
            _note_key, lambda page: [_key(layout.path_for(page.folder, f"{old}.md")) for old in page.former_titles]
        )
        self.stored_files = self._match_files()

    def _depth_of_root(self, vault: Vault) -> int:
        """Count the folders around the vault. People also zip or choose the folder above it, or one inside it."""
        shared = PurePosixPath(posixpath.commonpath([file.folder for file in vault.files])).parts
        usual = 1 if vault.may_be_wrapped and shared else 0
        inside_an_export = [depth for depth, name in enumerate(shared, 1) if name == layout.ROOT]
        known = {_key(path) for path in self._page_paths.values()}

        def recognised(depth: int) -> int:
            return sum(_note_key(file.below(depth)) in known for file in vault.files if file.is_note)

        return max([usual, 0, *inside_an_export], key=recognised)

    def _match_pages(self, key_of: Callable[[File], str], keys_of: Callable[[Page], Iterable[str]]) -> None:
        """Pair notes with pages that have the same key, leaving alone those that are paired already."""
        taken, waiting = set(self.pages.values()), defaultdict(list)
        for page in self._page_paths:
            for key in keys_of(page):
                waiting[key].append(page)
        for file in self.notes:
            found = next((page for page in waiting[key_of(file)] if page not in taken), None)
            if found and file.path not in self.pages:
                self.pages[file.path] = found
                taken.add(found)

    def _match_files(self) -> dict[PurePosixPath, list[Attachment | Picture]]:
        paths = {file.path for file in self.attachments}
        exact = {PurePosixPath(rows[0].folder, rows[0].file_name): path for path, rows in self._file_paths.items()}
        matched = {own: self._file_paths[exported] for own, exported in exact.items() if own in paths}
        others = {_key(exported): self._file_paths[exported] for own, exported in exact.items() if own not in paths}
        return {
            path: others.pop(_key(path)) for path in sorted(paths - matched.keys()) if _key(path) in others
        } | matched

    def players_notes_like(self, file: File) -> list[Page]:
        """Return the players' notes that an export could have written to this file."""
        if file.folder not in ("", layout.PLAYERS_FOLDER):
            return []
        titles = dict.fromkeys((folded(file.title), re.sub(r" \d+$", "", folded(file.title))))
        return [page for title in titles for page in self._players_notes.get(title, ())]

    def is_a_players_picture(self, file: File) -> bool:
        """Say whether a player uploaded this picture. Such a name has a random part, so the name is enough to tell."""
        return folded(file.path.name) in self._players_pictures
