"""Several people do at one moment what can be done only once."""

import signal

import pytest

from tests.faults.bots import check_all
from tests.faults.play import SOAK, at_tables

ROUNDS = 100 if SOAK else 6


async def only_one_succeeds(server, bots, command, reason):
    """The server is stopped while they send, so that it finds every frame waiting before it decides any."""
    before = len(await bots[0].log())
    server.process.send_signal(signal.SIGSTOP)
    try:
        labels = [await bot.send(**command) for bot in bots]
    finally:
        server.process.send_signal(signal.SIGCONT)
    for bot in bots:
        await bot.settled()
    refusals = [bot.refused[label] for bot, label in zip(bots, labels, strict=True) if label in bot.refused]
    assert len(refusals) == len(bots) - 1, "not exactly one was acknowledged"
    assert all(reason in each for each in refusals)
    assert len(await bots[0].log()) == before + 1


@at_tables()
async def test_a_hero_point_is_spent_once(server, bots):
    gm, ana, _ = bots
    member = ana.buttons("check")[0]["member"]
    spend = {"command": "check", "member": member, "skill": "attack", "hero": 1}
    for round_number in range(ROUNDS):
        await gm.do("reward", member=member)
        await only_one_succeeds(server, [gm, ana][:: (-1) ** round_number], spend, "has 0 hero points")
    await check_all(bots)

    await gm.do("set_number", member=member, number="hero", to=2)
    with pytest.raises(AssertionError, match="not exactly one"):
        await only_one_succeeds(server, [gm, ana], spend, "")


@at_tables()
async def test_a_turn_is_ended_once(server, bots):
    gm, ana, _ = bots
    member = ana.buttons("check")[0]["member"]
    assert not await gm.do("start_fight", members=[member])
    for button in gm.buttons("roll_initiative")[:1]:
        await gm.do(**button)
    for round_number in range(ROUNDS):
        end = gm.buttons("end_turn")[0]
        await only_one_succeeds(server, [gm, ana][:: (-1) ** round_number], end, "already ended")
        await gm.do("say", text="Next.")
    assert sum("earns a hero point" in entry["text"] for entry in await gm.log()) == ROUNDS
    await check_all(bots)
