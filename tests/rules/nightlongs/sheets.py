from rules.systems.nightlongs.sheet import Sheet, Training


def sheet(brains=2, brawn=3, moxie=3, aptitudes=("attack", "defense"), languages=(), **ranks):
    ranks = dict.fromkeys(aptitudes, 2) | ranks
    skills = tuple(Training(skill, rank, aptitude=skill in aptitudes) for skill, rank in ranks.items())
    return Sheet(brains, brawn, moxie, skills, languages)


def quick(table, name, **fields):
    """A foe who rolls one die for everything, and succeeds at Initiative only on a 1."""
    return table.add("gm", name, sheet(1, 3, 1, (), attack=1, defense=1), side="foe", **fields)
