"""Every command of every system, as each kind of person."""

import msgspec
import pytest

from campaigns.table.commands import commands_of
from campaigns.table.decide import decide
from campaigns.table.state import Ticket
from rules.refusal import Refusal
from rules.systems import SYSTEMS
from tests.tabletop import Tabletop

EVERY_COMMAND = [(system.id, command) for system in SYSTEMS.values() for command in commands_of(system)]
NO_SEAT, GM_ONLY, NO_SPECTATORS = "You do not have a seat", "Only the GM can do that.", "Spectators can watch"


def tag(command):
    return command.__struct_config__.tag


def blank(command, **given):
    needed = {field.name: "" for field in msgspec.structs.fields(command) if field.required}
    return command(**needed | given)


def reason(table, ticket, command):
    with pytest.raises(Refusal) as refusal:
        decide(table.state, ticket, command, table.dice)
    return str(refusal.value)


@pytest.mark.parametrize(("system", "command"), EVERY_COMMAND, ids=[f"{s}-{tag(c)}" for s, c in EVERY_COMMAND])
def test_only_those_allowed_get_as_far_as_the_rules(system, command):
    table = Tabletop(system)
    for stranger in (None, Ticket("nobody"), Ticket("gm", link=7)):
        assert reason(table, stranger, blank(command)).startswith(NO_SEAT)
    if command.allowed == "gm":
        assert reason(table, Ticket("ana"), blank(command)) == reason(table, Ticket("sam"), blank(command)) == GM_ONLY
    elif command.allowed == "players":
        assert reason(table, Ticket("sam"), blank(command)).startswith(NO_SPECTATORS)
        if "member" in command.__struct_fields__:
            table.do("ben", "surprise_me")
            bens = next(iter(table.state.game.cast))
            refusal = reason(table, Ticket("ana"), blank(command, member=bens))
            assert "not your character" in refusal or "not free to claim" in refusal


def test_the_commands_open_to_players_and_spectators():
    commands = commands_of(SYSTEMS["nightlongs"])
    assert {tag(each) for each in commands if each.allowed == "anyone"} == {
        *("say", "rename_seat", "remove_seat", "withdraw", "save_roll", "forget_roll"),
        *("pause_table", "add_boundary"),
    }
    assert {tag(each) for each in commands if each.allowed == "players"} == {
        *("add_character", "surprise_me", "claim_ready_made", "claim_member", "edit_character", "write_notes"),
        *("join_fight", "end_turn", "check", "answer_check", "roll_initiative", "attack", "defend"),
        *("first_aid", "medicine", "set_stance", "transform"),
        *("place_tokens", "move_tokens", "use_door", "draw", "rub_out"),
    }


@pytest.mark.parametrize("command", ["TakeSeat", "Found", "ReplaceLink", "NoteNewInvite", "nonsense"])
def test_a_socket_cannot_give_the_commands_kept_for_views(command):
    assert "not understood" in Tabletop().refused("gm", command, seat="x", name="x", role="gm")
