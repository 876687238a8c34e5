"""A character as a file of its own. docs/formats.md describes it."""

from codecs import BOM_UTF8
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from characters.models import KeptCharacter, Portrait
from characters.pictures import as_portrait
from nightlongs.accounts.people import required_user
from nightlongs.web.downloads import saved_as
from rules.play.character import Character
from rules.play.system import AnySystem
from rules.refusal import Refusal
from rules.slow import elsewhere
from rules.systems import SYSTEMS
from rules.words import folded, megabytes

NAME = "nightlongs-character"
VERSION = 1
LARGEST_FILE = 2 * 2**20


class _Version(Struct):
    format: str
    version: Annotated[int, Meta(ge=1)]


class CharacterFile(_Version):
    system: str
    character: dict[str, Any]
    portrait: bytes | None = None


def as_file(system: AnySystem, character: Character[Any]) -> HttpResponse:
    portrait = Portrait.objects.filter(id=character.portrait).first()
    data = msgspec.to_builtins(character)
    del data["portrait"]
    text = json.format(
        json.encode(CharacterFile(NAME, VERSION, system.id, data, portrait.read() if portrait else None))
    )
    return HttpResponse(text + b"\n", content_type="application/json", headers=saved_as(f"{character.name}.json"))


def _read(text: bytes) -> CharacterFile:
    if len(text) > LARGEST_FILE:
        raise Refusal(f"A character’s file can be {megabytes(LARGEST_FILE)} at most.")
    text = text.removeprefix(BOM_UTF8)
    try:
        found = json.decode(text.decode(), type=_Version, strict=False)
        if folded(found.format) != NAME:
            raise Refusal("That is not a Nightlongs character’s file: it names another format.")
        if found.version > VERSION:
            raise Refusal(
                f"That character is from a newer Nightlongs: its format is version {found.version}, "
                f"and this one reads up to {VERSION}."
            )
        return json.decode(text, type=CharacterFile, strict=False)
    except UnicodeError as error:
        raise Refusal("That is not a character’s file, which is JSON saved as UTF-8.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That is not a whole Nightlongs character’s file: {error}.") from error


def keep_from_file(request: HttpRequest, playing: AnySystem | None = None, options: Any = None) -> KeptCharacter:
    """The file is the whole body. As with all in a collection, its budgets are checked when it joins a cast."""
    user, file = required_user(request), _read(request.read(LARGEST_FILE + 1))
    system = SYSTEMS.get(folded(file.system))
    if system is None:
        raise Refusal(f"That character is for {file.system[:40]!r}, a game that this Nightlongs does not have.")
    if playing and playing is not system:
        raise Refusal(f"That character is for {system.name}, and this table plays {playing.name}.")
    character = system.checked(file.character | {"portrait": ""}, options or system.options_type(), budgets=False)
    if file.portrait:
        portrait = Portrait(owner=user)
        portrait.store(elsewhere(as_portrait, file.portrait))
        character = replace(character, portrait=portrait.id)
    kept = KeptCharacter(owner=user, system=system.id)
    kept.store(character)
    return kept
