import pytest

from rules.systems import SYSTEMS
from tests.rules.gifted.cast import FIREBRAND

OWNERS = {"challenge", "answer_challenge", "use_power", "arm_counter", "attack"}
COMMANDS = [each.__struct_config__.tag for each in SYSTEMS["gifted"].commands]


@pytest.fixture
def fields(table, fiery, goon):
    """For each command, fields with which it is legal."""
    table.add("ben", "Bo", FIREBRAND)
    table.do("gm", "attack", 9, 9, member=goon, target=fiery)
    table.do("gm", "ask_challenge", member=fiery, stat="spirit")
    table.do("gm", "ask_challenge", member=fiery, stat="spirit", shown="blind", now=True)
    table.do("ana", "attack", member=fiery, target=goon)
    asked = {each.kind: {"prompt": each.id} for each in table.prompts}
    mine, power = {"member": fiery}, {"member": fiery, "power": "Firebolt"}
    return {
        "challenge": mine | {"stat": "strength"},
        "ask_challenge": {"stat": "strength"},
        "answer_challenge": asked["challenge"],
        "tell_result": asked["verdict"] | {"seems": "failure"},
        "approve_power": asked["approval"],
        "decline_power": asked["approval"],
        "rule_on_ambush": asked["ambush"] | {"unaware": False},
        "amend_weapon": mine | {"weapon": "Knife", "damage": 5},
        "amend_damage": mine | {"to": 1},
        "attack": mine | {"target": goon},
        **dict.fromkeys(("amend_power", "use_power", "arm_counter"), power),
        **dict.fromkeys(("rest", "award", "lift_cap"), mine),
    }


@pytest.mark.parametrize("by", ["gm", "ana", "ben", "sam"])
@pytest.mark.parametrize("command", COMMANDS)
def test_who_may_give_each_command(table, fiery, fields, command, by):
    if command == "roll_attempt":
        table.do("gm", "set_options", options={"gm_rolls_challenges": True})
        table.do("ana", "challenge", member=fiery, stat="strength")
        fields[command] = {"prompt": table.prompts[-1].id}
    if by == "gm" or (by == "ana" and command in OWNERS):
        table.do(by, command, **fields[command])
        assert table.heard(by)
    elif command in OWNERS:
        assert ("not your character" if by == "ben" else "Spectators") in table.refused(by, command, **fields[command])
    else:
        assert "Only the GM" in table.refused(by, command, **fields[command])
