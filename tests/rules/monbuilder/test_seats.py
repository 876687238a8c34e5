"""Who may give each command, and what each seat is shown."""

import html
import json
import re
from random import Random

import pytest

from rules.refusal import Refusal
from rules.systems.monbuilder.schools import EMBER, TIDE
from rules.systems.monbuilder.sheet import Armor, Melee, Potions, Shield, Tools, Vehicle
from tests.rules.monbuilder.arena import PET, SYSTEM, Arena, sheet

EVERYTHING = sheet(
    Melee(dual_wield=True), Armor(), EMBER, TIDE, Potions(), Tools(), Vehicle(name="Cart"), companion=PET
)


def ready_for(command):
    """A table at which the command can be given about Ash, and its fields."""
    table = Arena(EVERYTHING)
    ash, ogre = table.ash, table.ogre
    if command in ("let_go", "wrestle"):
        table.ash_does("grapple", 10, target=ogre)
    if command in ("struggle", "wake"):
        table.ogre_does("grapple", 10, target=ash)
    if command == "wake":
        table.set(ash, energy=1, armor_lost=1)
        table.ogre_does("wrestle", 10, 1)
    if command in ("work", "drop_task", "rate_task"):
        table.do("gm", "begin_task", member=ash, action="Craft", rating=None if command == "rate_task" else 2)
    if command == "answer_check":
        table.do("gm", "ask_check", member=ash)
    if command == "answer_challenge":
        table.ogre_does("challenge", target=ash)
    if command == "remove_general_action":
        table.do("gm", "add_general_action", name="Cook")
    fields = {"member": ash, "target": ogre, "spell": "spell1.1", "vehicle": "Cart", "state": "absent", "distance": 1}
    fields |= {"action": "Craft", "name": "Cook", "level": 2, "accept": True}
    if table.prompts:
        fields |= {"prompt": table.prompts[0].id, "rating": 2}
    special = {"potion": {"target": table.bo, "effect": "boost"}, "set_companion": {"member": table.named("Fig").id}}
    return table, fields | special.get(command, {})


@pytest.mark.parametrize("kind", SYSTEM.commands, ids=lambda kind: kind.__struct_config__.tag)
def test_who_may_give_each_command(kind):
    command = kind.__struct_config__.tag
    gm_only = (
        "ask_check set_vehicle wake rate_task add_general_action remove_general_action set_companion grant_level rest"
    )
    allowed = ["gm"] if command in gm_only.split() else ["gm", "ana"]
    for seat in allowed:
        table, fields = ready_for(command)
        for other in {"ana", "ben", "sam"}.difference(allowed):
            assert re.search("Only the GM|not your character|Spectators", table.refused(other, command, **fields))
        assert table.do(seat, command, **fields).lines


def test_a_secret_difficulty_stays_secret():
    def seen(difficulty):
        table = Arena()
        table.do("gm", "ask_check", member=table.ash, difficulty=difficulty, secret=True)
        asked = table.page("ana")
        table.do("ana", "answer_check", 5, prompt=table.prompts[0].id)
        return re.sub(r'[0-9a-f]{16}|data-at="\d+"', "", asked + table.page("ana"))

    assert seen(3) == seen(7)


def test_nothing_that_a_player_sees_depends_on_a_foe_s_numbers():
    def seen(ogre):
        table = Arena(ogre=ogre).start()
        pages = [table.page("ana"), table.dialog("ana", table.ash), table.dialog("ana", table.ogre, "member")]
        table.ash_does("grapple", 10, target=table.ogre)
        pages.append(table.page("ana"))
        table.next_turn()
        table.ogre_does("struggle", 10)
        table.ogre_does("move")
        table.ogre_does("attack", 2, target=table.ash)
        table.ogre_does("check", 7, skill="stealth")
        return re.sub(r'[0-9a-f]{16}|data-at="\d+"', "", "".join([*pages, table.page("ana")]))

    assert seen(sheet()) == seen(
        sheet(Melee(name="Club"), Shield(), strength=7, speed=6, energy=9, skills=("stealth",))
    )


def test_a_hidden_foe_fights_and_wrestles_unnamed():
    table = Arena()
    lurker = table.add("gm", "XYZZY", sheet(Melee(name="XYZZY claw")), side="foe", hidden=True)
    table.do("gm", "attack", 6, member=lurker, target=table.ash)
    table.do("gm", "begin_task", member=lurker, action="Craft", what="XYZZY trap", rating=2)
    table.do("gm", "challenge", member=lurker, target=table.bo)
    table.do("gm", "grapple", 10, member=lurker, target=table.ash)
    table.do("gm", "start_fight", 10, 5, 3, 1)
    assert "Break free of something unseen" in table.page("ana")
    shown = table.page("ana") + table.dialog("ana", table.ash) + table.ash_cannot("move")
    table.ash_does("struggle", 2)
    table.do("gm", "wrestle", 6, 6, member=lurker)
    shown += "".join(table.page(seat) for seat in ("ana", "ben", "sam"))
    assert "XYZZY" not in shown and lurker not in shown


@pytest.mark.parametrize("seed", range(3))
def test_every_action_that_is_offered_works(seed):
    random, table = Random(seed), Arena(EVERYTHING, EVERYTHING).start()
    taken = set()
    for _ in range(60):
        turn = table.fight.turn
        member = random.choice([turn, *(each.id for each in table.state.game.followers(turn))])
        seat = table[member].seat or "gm"
        buttons = re.findall(r"<button[^>]* data-send='([^']*)'", table.dialog(seat, member))
        if not buttons:
            table.next_turn()
            continue
        fields = json.loads(html.unescape(random.choice(buttons)))
        taken.add(fields["command"])
        try:
            table.do(seat, fields.pop("command"), **fields)
        except Refusal as refusal:
            assert "still waiting" in str(refusal)
            table.do("gm", "dismiss_prompt", prompt=table.prompts[0].id)
        assert table[member].name in table.dialog("gm", member, "member")
    assert len(taken) > 4
