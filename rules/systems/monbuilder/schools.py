"""Sample schools of magic, to take as they are or to rewrite."""

from rules.systems.monbuilder.sheet import Magic, Spell

EMBER = Magic(
    name="Ember",
    spells=(
        Spell("Cinder Dart", 6, damage=10),
        Spell("Smoke Lash", 4, damage=12, effect="blinded"),
        Spell("Heat Haze", 0, barrier=3),
        Spell("Kiln Breath", 3, damage=16, effect="burning"),
        Spell("Small Sun", 6, damage=18, effect="dazzled"),
    ),
)
TIDE = Magic(
    name="Tide",
    spells=(
        Spell("Spring Water", 4, healing=8),
        Spell("Undertow", 6, damage=11, effect="off balance"),
        Spell("Pearl Shell", 4, healing=6, barrier=3),
        Spell("Breaker", 4, damage=16, effect="soaked"),
        Spell("High Tide", 6, healing=18, barrier=5),
    ),
)
BRIAR = Magic(
    name="Briar",
    spells=(
        Spell("Thorn Snare", 5, damage=9, effect="tangled"),
        Spell("Bark Ward", 3, healing=5, barrier=2),
        Spell("Nightshade", 6, damage=14, effect="poisoned"),
        Spell("Green Shoots", 4, healing=16),
        Spell("Old Oak’s Fist", 2, damage=18, effect="dazed"),
    ),
)
SCHOOLS = {school.name: school for school in (EMBER, TIDE, BRIAR)}
