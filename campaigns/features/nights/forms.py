"""Reading the plan's forms. A list's fields are named `people.0.name`, and a row left blank is dropped."""

from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from campaigns.features.nights.adventure import Adventure, Conclusion, Ending, Scene, Villain
from campaigns.features.nights.planning import OWN, scene_in, with_scene
from campaigns.table.engine.commands.campaign import SCENE_LENGTH, TITLE_LENGTH
from rules.play.forms import number
from rules.play.game import new_id
from rules.refusal import Refusal
from rules.words import checked_name, checked_text

Form = Mapping[str, str]
Part = TypeVar("Part")

MOST_ROWS = 12
MOST_PLAYERS = 8
SHORTEST_NIGHT, LONGEST_NIGHT = 60, 360
NEW_SCENE = "new-scene"


def bounded(form: Form, name: str, what: str, least: int, most: int) -> int:
    value = number(form, name)
    if not least <= value <= most:
        raise Refusal(f"{what} must be from {least} to {most}.")
    return value


def size_of_night(form: Form) -> tuple[int, int]:
    """Its players and its minutes."""
    return (
        bounded(form, "players", "The number of players", 1, MOST_PLAYERS),
        bounded(form, "minutes", "A night’s length in minutes", SHORTEST_NIGHT, LONGEST_NIGHT),
    )


def _texts(form: Form, names: str, prefix: str = "") -> dict[str, Any]:
    return {name: checked_text(form.get(prefix + name, ""), "Each field", SCENE_LENGTH) for name in names.split()}


def _rows(form: Form, name: str, fields: str) -> list[dict[str, Any]]:
    """Those whose first field is filled in."""
    rows = (_texts(form, fields, f"{name}.{index}.") for index in range(MOST_ROWS))
    return [row for row in rows if row[fields.split(maxsplit=1)[0]]]


def _as(kind: type[Part], data: object) -> Part:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"That was not understood: {str(error)[:200]}.") from error


def _scene(form: Form, scene_id: str) -> Scene:
    foes = [row["kind"] for row in _rows(form, "foes", "kind")]
    fields = _texts(form, "kind read_aloud notes failure") | {
        "id": scene_id,
        "title": checked_name(form.get("title", ""), "A scene’s title", TITLE_LENGTH),
        "minutes": bounded(form, "minutes", "A scene’s length in minutes", 1, LONGEST_NIGHT),
        "optional": "optional" in form,
        "people": _rows(form, "people", "name who want manner"),
        "clues": _rows(form, "clues", "text found_by leads_to"),
        "checks": _rows(form, "checks", "to approach difficulty failure"),
        "fight": _texts(form, "danger leader way_out") | {"foes": foes} if foes else None,
    }
    return _as(Scene, fields)


def edited(adventure: Adventure, part: str, form: Form) -> Adventure:
    match part:
        case "outline":
            players, minutes = size_of_night(form)
            return replace(adventure, title=form.get("title", ""), players=players, minutes=minutes)
        case "hook" | "twist":
            return replace(adventure, **_texts(form, part))
        case "villain":
            return replace(adventure, villain=Villain(**_texts(form, "name who manner motive plan")))
        case "conclusions":
            rows = _rows(form, "conclusions", "text id")
            conclusions = tuple(Conclusion(id=row["id"] or new_id(), text=row["text"]) for row in rows)
            return replace(adventure, conclusions=conclusions)
        case "endings":
            rows = _rows(form, "endings", "read_aloud outcome when")
            return replace(adventure, endings=tuple(_as(Ending, row) for row in rows))
    scene_id = OWN + new_id() if part == NEW_SCENE else scene_in(adventure.scenes + adventure.spare_scenes, part).id
    return with_scene(adventure, _scene(form, scene_id))


def blank(setting_id: str, players: int, minutes: int) -> Adventure:
    """With a scene and an ending, so that it can be run as it is."""
    return Adventure(
        title="A night of our own",
        setting=setting_id,
        players=players,
        minutes=minutes,
        scenes=(Scene(id=OWN + new_id(), title="The opening", kind="opening"),),
        endings=(Ending(outcome="triumph", when="The story is told.", read_aloud="And that is how it ends."),),
    )
