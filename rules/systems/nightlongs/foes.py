"""Ready-made foes. Their low Defense and health are chosen to end a fight in three to five rounds."""

from rules.play.character import Character
from rules.play.setting import Tier
from rules.play.system import Foe
from rules.systems.nightlongs.sheet import Sheet, Training


def _sheet(spread: tuple[int, int, int], **ranks: int) -> Sheet:
    return Sheet(*spread, tuple(Training(skill, rank) for skill, rank in ranks.items()))


MINION = Character(name="Minion", icon="bug", colour="moss", sheet=_sheet((1, 2, 2), attack=2, defense=1, perception=1))
RIVAL = Character(
    name="Rival",
    icon="axe",
    colour="coral",
    sheet=_sheet((2, 3, 3), attack=4, defense=1, athletics=2, perception=2),
)
BOSS = Character(
    name="Boss",
    icon="skull",
    colour="violet",
    sheet=_sheet((3, 4, 4), attack=5, defense=1, intimidate=4, perception=3),
)


def foe(tier: Tier, party_size: int) -> Foe[Sheet]:
    if tier == "minion":
        return Foe(MINION, health=5, count=party_size)
    if tier == "rival":
        count = (party_size + 1) // 2
        return Foe(RIVAL, health=round(5 * party_size / count), count=count)
    return Foe(BOSS, health=5 * party_size, count=1)
