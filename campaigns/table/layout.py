"""Which panels a viewer's page has, each given only what it shows, so that it changes as seldom as it can."""

from msgspec.structs import replace

from campaigns.maps import layout as maps
from campaigns.nights import layout as nights
from campaigns.recaps import layout as recaps
from campaigns.room import layout as room
from campaigns.table.cards import cards
from campaigns.table.panels import Panel
from campaigns.table.sight import Figure, Sight
from rules.play.commands.foes import USUAL_PARTY
from rules.play.flavour import ready_made


def panels_for(sight: Sight) -> list[Panel]:
    details, fight, is_gm = sight.details, sight.fight, sight.viewer.is_gm
    current = sight.cast[fight.turn] if fight and fight.turn else None
    mine = bool(current and current.seat == sight.viewer.seat)
    order = fight.order if fight else ()
    if followers := [each for each in sight.cast.values() if each.leader]:
        order = tuple(each for key in order for each in (key, *(f.id for f in followers if f.leader == key)))
    fighting = set(order)
    aside = [each for each in sight.cast.values() if each.id not in fighting and not (is_gm and each.side == "player")]
    return [
        Panel("heading", "bars.heading", (details.name, sight.day)),
        Panel(
            "banner",
            "bars.banner",
            (fight and (fight.round, fight.seconds), current and (current.id, current.name), mine),
        ),
        Panel("scene", "stage.scene", (details.scene_title, details.scene_text, is_gm)),
        Panel(
            "order", "stage.order", (bool(fight),), cards("order", (sight.cast[each] for each in order), is_gm=is_gm)
        ),
        Panel("aside", "stage.aside", (bool(fight), is_gm), cards("aside", aside, is_gm=is_gm)),
        Panel("people", "people.people", (sight.people, is_gm)),
        Panel("saved-rolls", "chat.saved", (sight.saved,)),
        Panel("call", "call.call", (), _calls(sight, current)),
        *(_gm_panels(sight) if is_gm else _player_panels(sight)),
        *maps.panels(sight),
        *nights.panels(sight),
        *recaps.panels(sight),
        *room.panels(sight),
    ]


def _calls(sight: Sight, current: Figure | None) -> list[Panel]:
    """What the game wants from this viewer now."""
    system, cast, fight, is_gm = sight.system, sight.cast, sight.fight, sight.viewer.is_gm
    calls = []
    for prompt in sight.prompts:
        involved = {each: cast[each] for each in prompt.involves() if each in cast}
        calls.append(Panel(f"prompt-{prompt.id}", "call.prompt", (system, prompt, involved, sight.options, is_gm)))
    if fight and current and (current.seat is None if is_gm else current.seat == sight.viewer.seat and not calls):
        calls.append(Panel("turn", "call.turn", (system, current, list(cast.values()), fight, sight.options, is_gm)))
    elif fight and not is_gm and not calls:
        waiting = (each for each in sight.own if not each.leader and each.id not in fight.order)
        calls += [Panel(f"join-{each.id}", "call.join", (each.id, each.name)) for each in waiting]
    return calls


def _player_panels(sight: Sight) -> list[Panel]:
    system, own = sight.system, sight.own
    sheets = []
    for me in own:
        parts = [
            Panel(f"status-{me.id}", "sheet.status", (system, replace(me, notes=None), sight.options)),
            Panel(f"skills-{me.id}", "sheet.skills", (system, me.id, me.sheet, sight.options)),
        ]
        if (identity := sight.setting.extra("identity")) and identity.applies(me.extras):
            other = (me.id, identity.verb, me.extras.get(identity.key), me.transformed)
            sheets.append(Panel(f"identity-{me.id}", "sheet.identity_switch", other))
        sheets.append(Panel(f"sheet-{me.id}", "sheet.rolls", (me.name if len(own) > 1 else "",), parts))
        if not me.leader:
            sheets.append(
                Panel(
                    f"notes-{me.id}", "sheet.notes", (me.id, me.notes, sight.setting.extras, me.extras, me.transformed)
                )
            )
    if sight.viewer.role == "player" and not own:
        free = [each for each in sight.cast.values() if each.side == "player" and not each.seat]
        taken = {name for each in sight.cast.values() for name in (each.name, *each.extras.values())}
        ready = [each for each in ready_made(system, sight.options, sight.setting) if each.name not in taken]
        sheets.append(Panel("choose", "sheet.choose", (free, ready, sight.setting.name, sight.setting.pitch)))
    return [
        Panel("vitals", "bars.vitals", ([each for each in own if not each.leader],)),
        Panel("sheet", "sheet.sheets", (), sheets),
    ]


def _gm_panels(sight: Sight) -> list[Panel]:
    system, details, fight, cast = sight.system, sight.details, sight.fight, sight.cast.values()
    party = [each for each in cast if each.side == "player"]
    played = [(each.id, each.name) for each in party if each.seat]
    foes = [each for each in cast if each.side == "foe" and not each.bystander]
    any_fallen, any_standing = any(each.is_down for each in foes), any(not each.is_down for each in foes)
    return [
        Panel("party", "dashboard.party", (), cards("party", party, is_gm=True)),
        Panel(
            "controls",
            "dashboard.controls",
            (fight and (fight.id, fight.turn_id), sight.day, any_standing, any_fallen, bool(system.tactics)),
        ),
        Panel("foes", "dashboard.foes", (system, len(played) or USUAL_PARTY, sight.options, sight.setting.foes)),
        # It shows nothing. Any change to the cast sends it, and on any panel an open dialog is fetched again.
        Panel("cast-changed", "dashboard.nothing", (sight.cast,)),
        Panel("ask", "dashboard.ask", (system, played, sight.options)),
        Panel("campaign-notes", "dashboard.notes", (details.gm_notes,)),
        Panel("door", "people.door", (details.open, details.invite)),
        Panel("setup", "dashboard.setup", (system, sight.options)),
        Panel("settings", "dashboard.settings", (system, details.name, sight.options)),
    ]
