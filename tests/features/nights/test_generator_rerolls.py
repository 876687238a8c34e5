import msgspec
import pytest
from msgspec.structs import replace

from campaigns.features.nights.adventure import Adventure, Scene
from campaigns.features.nights.generator import generate, reroll
from campaigns.features.nights.locks import rerolled
from campaigns.features.nights.showcases import showcase
from rules.refusal import Refusal
from tests.features.nights.test_editing import prose
from tests.features.nights.test_generator import SETTINGS, assert_playable, night


def parts(adventure):
    whole = {name: getattr(adventure, name) for name in ("hook", "villain", "twist", "endings")}
    return whole | {scene.id: scene for scene in (*adventure.scenes, *adventure.spare_scenes)}


def words(adventure):
    return msgspec.json.encode(adventure).decode()


def with_opening(adventure, **changes):
    return replace(adventure, scenes=(replace(adventure.scenes[0], **changes), *adventure.scenes[1:]))


@pytest.mark.parametrize("setting", SETTINGS)
def test_each_part_rerolls_and_the_night_stays_playable(setting):
    for seed in range(4):
        adventure = night(setting, seed)
        for part in parts(adventure):
            before, adventure = parts(adventure), reroll(adventure, [part], seed)
            changed = {key for key, value in parts(adventure).items() if value != before[key]}
            assert part in changed
            assert changed == {part} or part in ("villain", "twist")
            assert_playable(adventure)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_left_of_a_rerolled_villain(seed):
    before = night(seed=seed)
    after = reroll(before, ["villain"], 1)
    assert before.villain.name not in words(after)
    assert before.villain.manner not in words(after)
    assert after.villain.name in after.conclusions[-1].text


def test_an_edited_part_gets_only_the_new_villains_name():
    adventure = night()
    edited = with_opening(adventure, notes=f"{adventure.villain.name} has a cold.")
    after = reroll(replace(edited, hook="Mine."), ["villain", "twist"], 1)
    assert after.hook == "Mine."
    expected = words(edited.scenes[0]).replace(adventure.villain.name, after.villain.name)
    assert words(after.scenes[0]) == expected


def test_a_rerolled_scene_uses_the_name_that_the_gm_gave_the_villain():
    adventure = night()
    after = reroll(replace(adventure, villain=replace(adventure.villain, name="Gerald")), ["finale"], 1)
    assert after.villain.name == "Gerald"
    assert "Gerald" in words(after.scenes[-1])
    # The fight keeps its kinds of foe, which name the setting's sheets.
    assert after.scenes[-1].fight.leader == "Gerald" and "Gerald" not in after.scenes[-1].fight.foes
    assert adventure.villain.name not in prose(Adventure(title="", scenes=after.scenes[-1:]))


def test_the_gms_running_order_and_timings_are_kept():
    adventure = with_opening(night(), minutes=7)
    scenes = (adventure.scenes[0], Scene(id="mine", title="Mine"), adventure.spare_scenes[0], adventure.scenes[-1])
    after = reroll(replace(adventure, scenes=scenes, spare_scenes=()), [each.id for each in scenes], 1)
    assert [(each.id, each.minutes) for each in after.scenes] == [(each.id, each.minutes) for each in scenes]
    assert [new == old for new, old in zip(after.scenes, scenes, strict=True)] == [False, True, False, False]


def test_a_seed_repeats_its_reroll():
    assert reroll(night(), ["villain", "middle"], 5) == reroll(night(), {"middle", "villain"}, 5)


@pytest.mark.parametrize("spoilt", ["", "-1", "0", "²", "9" * 5000, "99999"])
def test_a_spoilt_recipe_still_rerolls(spoilt):
    adventure = night()
    assert reroll(replace(adventure, recipe=dict.fromkeys(adventure.recipe, spoilt)), ["hook"], 1).hook


def test_what_cannot_be_rerolled_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="written by hand"):
        reroll(showcase("betwixt"), ["hook"], 1)
    with pytest.raises(Refusal, match="no part called 'title'"):
        reroll(night(), ["title"], 1)
    with pytest.raises(Refusal, match="added yourself"):
        reroll(with_opening(night(), id="mine"), ["mine"], 1)


@pytest.mark.parametrize("seed", range(6))
def test_locked_parts_speak_of_the_new_villain_and_keep_the_gms_words(seed):
    adventure = generate("missing-numbers", players=4, minutes=180, seed=seed)
    finale = adventure.scenes[-1]
    edited = replace(adventure, scenes=(*adventure.scenes[:-1], replace(finale, notes=f"She is mine. {finale.notes}")))
    after = rerolled(edited, ["villain"], {each.id for each in adventure.scenes}, 1)
    unlocked = reroll(adventure, ["villain"], 1).scenes
    assert after.scenes[:-1] == unlocked[:-1]
    assert after.scenes[-1].notes == f"She is mine. {unlocked[-1].notes}" != edited.scenes[-1].notes
