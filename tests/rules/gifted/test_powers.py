import pytest
from msgspec.structs import replace

from rules.systems.gifted.combat import usual_means
from rules.systems.gifted.sheet import Power, Sheet, Weapon
from tests.rules.gifted.cast import FIREBOLT, FIREBRAND, rewrite, start


def use(table, member, **fields):
    return table.do("ana", "use_power", member=member, power="firebolt", **fields)


def test_a_power_waits_for_the_gm_alone(table, ana, goon):
    assert "Approve Firebolt" in table.page("gm")
    assert "Waiting for the GM" in table.page("ana") and not table.visible("ana").prompts
    assert "until the GM approves" in table.refused("ana", "use_power", member=ana, power="Firebolt")
    assert "until the GM approves" in table.refused("ana", "arm_counter", member=ana, power="Firebolt")
    assert "until the GM approves" in table.refused("ana", "attack", member=ana, target=goon, using="Firebolt")


def test_approval_fixes_the_terms(table, ana):
    prompt = table.prompts[0].id
    assert "number or dice" in table.refused("gm", "approve_power", prompt=prompt, damage="much")
    table.do("gm", "approve_power", prompt=prompt, cost=4, damage="2d6")
    use(table, ana)
    use(table, ana)
    assert "costs 4 Presence, and Ada has 2" in table.refused("ana", "use_power", member=ana, power="Firebolt")
    assert not table.prompts


def test_a_power_that_is_sent_back_asks_again_once_changed(table, ana):
    table.do("gm", "decline_power", prompt=table.prompts[0].id, reason="Too hot.")
    assert "Too hot." in table.heard("ana") and not table.heard("ben")
    rewrite(table, "ana", ana, luck=8)
    assert not table.prompts and "Sent back" in table.page("ana")
    rewrite(table, "ana", ana, powers=(replace(FIREBOLT, description="Warm."),))
    assert len(table.prompts) == 1


@pytest.mark.parametrize(
    "changes",
    [
        {"powers": (replace(FIREBOLT, description="Ends the world."),)},
        {"powers": (replace(FIREBOLT, attack=False),)},
        {"powers": (replace(FIREBOLT, name="FIREBOLT"),)},
        {"domain": "cosmic"},
    ],
)
def test_a_changed_power_needs_approving_again(table, fiery, changes):
    table.do("ana", "arm_counter", member=fiery, power="Firebolt")
    rewrite(table, "ana", fiery, **changes)
    assert "until the GM approves" in table.refused("ana", "use_power", member=fiery, power="Firebolt")
    assert len(table.prompts) == 1 and not table[fiery].status.armed


def test_the_gm_cannot_approve_words_that_they_have_not_read(table, ana):
    stale = table.prompts[0].id
    rewrite(table, "ana", ana, powers=(replace(FIREBOLT, description="Ends the world."),))
    assert "already been answered" in table.refused("gm", "approve_power", prompt=stale)


def test_other_edits_keep_an_approval_and_a_removed_power_leaves_no_prompt(table, fiery):
    rewrite(table, "ana", fiery, luck=8, powers=(FIREBOLT, Power("Smother")))
    assert table[fiery].status.approved == (FIREBOLT,) and len(table.prompts) == 1
    rewrite(table, "ana", fiery, powers=(FIREBOLT,))
    assert not table.prompts


def test_a_sheet_smuggles_nothing_in(table):
    loaded = {
        "weapons": (Weapon("Knife", "99", 10, "kills"),),
        "powers": (replace(FIREBOLT, damage="99", cost=0, critical=10, effect="kills"),),
    }
    claimed = {"domain": "cyber", "powers": [{"name": "Hum", "approved": True}]}
    assert "approved" in table.refused("ana", "add_character", character={"name": "Ada", "sheet": claimed})
    ana = table.add("ana", "Ada", replace(FIREBRAND, **loaded))
    assert table[ana].sheet == FIREBRAND and table.prompts[0].power == FIREBOLT
    table.do("gm", "approve_power", prompt=table.prompts[0].id, cost=3)
    table.do("gm", "amend_weapon", member=ana, weapon="Knife", damage=7)
    set_by_gm = table[ana].sheet
    rewrite(table, "ana", ana, **loaded)
    assert table[ana].sheet == set_by_gm
    rewrite(table, "ana", ana, weapons=(Weapon("Knife", "7", reach="ranged"),))
    assert table[ana].sheet.weapons[0].damage == "4"


def test_the_gms_edit_approves_only_what_the_gm_wrote(table, ana):
    gift = Power("Smother", cost=2)
    rewrite(table, "gm", ana, powers=(FIREBOLT, gift))
    assert table[ana].status.approved == (gift,)
    assert [each.power for each in table.prompts] == [FIREBOLT]


def test_the_gm_amends_and_withdraws(table, fiery):
    table.do("gm", "amend_power", member=fiery, power="Firebolt", cost=0)
    use(table, fiery)
    assert table[fiery].status.presence == 10
    table.do("gm", "amend_power", member=fiery, power="Firebolt", approved=False)
    assert not table[fiery].status.approved and not table.prompts


@pytest.mark.parametrize(("faces", "health"), [((5, 5), 44), ((3, 3), 50)])
def test_presence_is_paid_hit_or_miss(table, fiery, goon, faces, health):
    start(table, fiery, goon)
    table.do("ana", "attack", *faces, member=fiery, target=goon, using=1)
    assert (table[goon].health, table[fiery].status.presence) == (health, 9)


@pytest.mark.parametrize(
    ("domain", "cognition", "stat"),
    [
        ("psionic", False, "intellect"),
        ("primordial", False, "spirit"),
        ("paranormal", False, "spirit"),
        ("paranormal", True, "acuity"),
        ("cosmic", True, "spirit"),
        ("xenositic", False, "strength"),
        ("cyber", False, "intellect"),
        ("elemental", False, "acuity"),
    ],
)
def test_each_domain_has_its_stat(table, domain, cognition, stat):
    sheet = table[table.add("ana", "Ada", Sheet(domain=domain, powers=(Power("Hum", cognition=cognition),)))].sheet
    assert sheet.stat_for(sheet.powers[0]) == stat


def test_a_counter_cancels_with_no_roll_and_no_action(table, fiery):
    twin = table.add("gm", "Twin", FIREBRAND, side="foe")
    for member in (fiery, twin):
        table.do("gm", "arm_counter", member=member, power="Firebolt")
    assert not table.heard("ana")
    start(table, fiery, twin)
    entry = table.do("ana", "attack", member=fiery, target=twin, using="Firebolt")
    assert "Twin counters Ada’s Firebolt" in table.heard("ben") and not any(line.throws for line in entry.lines)
    after = [
        (table[each].health, table[each].status.presence, table[each].status.actions_used) for each in (fiery, twin)
    ]
    assert after == [(10, 9, 1), (10, 9, 0)]
    use(table, fiery)
    assert "counters" in table.heard("ana")


@pytest.mark.parametrize("lack", ["arming", "presence", "health", "domain", "name"])
def test_what_a_counter_needs(table, fiery, lack):
    power = replace(FIREBOLT, name="Flood") if lack == "name" else FIREBOLT
    sheet = replace(FIREBRAND, domain="cosmic" if lack == "domain" else "elemental", powers=(power,))
    twin = table.add("gm", "Twin", sheet, side="foe")
    table.do("gm", "arm_counter", member=twin, power=power.name, armed=lack != "arming")
    if lack in ("presence", "health"):
        table.set(twin, **{lack: 0})
    use(table, fiery, target=twin)
    assert table.heard("ana") == "Ada uses Firebolt on Twin."


def test_the_gm_can_say_that_powers_match_without_giving_a_hidden_foe_away(table, fiery):
    lurker = table.add("gm", "XYZZY", Sheet(domain="cosmic", powers=(Power("XYZZY ray"),)), side="foe", hidden=True)
    table.do("gm", "amend_power", member=fiery, power="Firebolt", counters="Flood, xyzzy RAY")
    table.do("ana", "arm_counter", member=fiery, power="Firebolt")
    table.do("gm", "use_power", member=lurker, power="XYZZY ray", target=fiery)
    assert "Ada counters Something unseen’s power" in table.heard("ana")
    assert "xyzzy" not in table.page("ana").lower()


def test_rest_refills_presence_and_health(table, fiery, goon):
    table.set(fiery, health=0, presence=1, gift=12)
    table.set(goon, health=5)
    table.do("gm", "rest")
    assert (table[fiery].health, table[fiery].status.presence, table[goon].health) == (10, 12, 5)
    start(table, fiery, goon)
    assert "in a fight" in table.refused("gm", "rest")


def test_an_undo_cannot_leave_powers_without_a_domain(table, ben):
    gifted = rewrite(table, "ben", ben, domain="elemental")
    rewrite(table, "ben", ben, powers=(FIREBOLT,))
    assert "Undo that first" in table.refused("gm", "undo", entry=gifted.id)


def test_ready_made_and_random_characters_arrive_with_their_powers_approved(table):
    table.do("ana", "claim_ready_made", name="Ilse Varga")
    table.do("ben", "surprise_me")
    assert not table.prompts
    ilse = table.visible("ana").own[0]
    table.do("ana", "use_power", member=ilse.id, power="Still the mind")
    rewrite(table, "ana", ilse.id, powers=())
    rewrite(table, "ana", ilse.id, powers=ilse.sheet.powers)
    assert len(table.prompts) == 2


def test_the_next_attack_offers_the_last_power_for_as_long_as_it_can_be_paid_for(table, fiery, goon):
    table.set(fiery, presence=2)
    start(table, fiery, goon)
    table.do("ana", "attack", member=fiery, target=goon, using="Firebolt")
    assert 'name="using" value="1" checked' in table.page("ana")
    table.set(fiery, presence=0)
    assert usual_means(table[fiery]) == 0
