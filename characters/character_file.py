"""Write and read a character as a file of its own. docs/reference/formats.md describes the format."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from characters.models import KeptCharacter, Portrait
from characters.pictures import as_portrait
from nightlongs.base.accounts.people import required_user
from nightlongs.base.web.downloads import saved_as
from rules import workers
from rules.play.character import Character
from rules.play.system import AnySystem
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from rules.words import folded, megabytes

NAME = "nightlongs-character"
VERSION = 1
LARGEST_FILE = 2 * 2**20
WHERE_TO_GET_ONE = "Choose the .json file that Download makes, under a character’s sheet."
# These are the files that people choose by mistake, keyed by their first bytes.
_OTHER_FILES: dict[bytes | tuple[bytes, ...], str] = {
    b"PK": "a zip (such as a campaign’s archive) or an office document",
    b"%PDF": "a PDF",
    (b"\x89PNG", b"\xff\xd8", b"GIF8"): "a picture",
}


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


def _decoded(text: bytes) -> object:
    """Decode a file's JSON. If it has none, say what the file is instead."""
    if not text.strip():
        raise Refusal(f"That file is empty. {WHERE_TO_GET_ONE}")
    for start, what in _OTHER_FILES.items():
        if text.startswith(start):
            raise Refusal(f"That is {what}, not a character’s file. {WHERE_TO_GET_ONE}")
    try:
        return json.decode(text.decode())
    except (UnicodeError, msgspec.DecodeError, RecursionError) as error:
        if text.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or (NAME.encode() in text and isinstance(error, UnicodeError)):
            raise Refusal("A character’s file must be saved as UTF-8, and that one is not.") from error
        if NAME.encode() in text:
            raise Refusal("That character’s file is cut short or damaged. Download it again.") from error
        raise Refusal(f"That is not a character’s file. {WHERE_TO_GET_ONE}") from error


def _read(text: bytes) -> CharacterFile:
    if len(text) > LARGEST_FILE:
        raise Refusal(f"A character’s file can be {megabytes(LARGEST_FILE)} at most.")
    data = _decoded(text.removeprefix(BOM_UTF8))
    if not isinstance(data, dict) or folded(str(data.get("format"))) != NAME:
        raise Refusal(f"That is not a Nightlongs character’s file. It may be from another program. {WHERE_TO_GET_ONE}")
    try:
        version = msgspec.convert(data, _Version, strict=False).version
        if version > VERSION:
            raise Refusal(
                f"That character is from a newer Nightlongs: its format is version {version}, "
                f"and this one reads up to {VERSION}."
            )
        return msgspec.convert(data, CharacterFile, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"That character’s file is damaged: {error}.") from error


def keep_from_file(request: HttpRequest, playing: AnySystem | None = None, options: Any = None) -> KeptCharacter:
    """Add the character file in the request's body to the user's collection.

    As for every character in a collection, its budgets are checked only when it joins a cast.
    """
    user, file = required_user(request), _read(request.read(LARGEST_FILE + 1))
    system = SYSTEMS.get(folded(file.system))
    if system is None:
        raise Refusal(f"That character is for {file.system[:40]!r}, a game that this Nightlongs does not have.")
    if playing and playing is not system:
        raise Refusal(f"That character is for {system.name}, and this table plays {playing.name}.")
    character = system.checked(file.character | {"portrait": ""}, options or system.options_type(), budgets=False)
    if file.portrait:
        portrait = Portrait(owner=user)
        portrait.store(workers.run(as_portrait, file.portrait))
        character = replace(character, portrait=portrait.id)
    kept = KeptCharacter(owner=user, system=system.id)
    kept.store(character)
    return kept
