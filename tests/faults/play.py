"""Tables of bots at the real server, and the load that they put on it."""

import asyncio
import os
from contextlib import asynccontextmanager
from random import Random

from tests.faults.bots import Bot, until

SOAK = bool(os.environ.get("SOAK"))


def at_tables(tables=1):
    """Runs an async test with the server, and a bot for the GM and each of two players at every table."""

    def decorate(test):
        def run(server):
            async def scenario():
                try:
                    for bot in bots:
                        await bot.start()
                    async with asyncio.TaskGroup() as group:
                        listening = [group.create_task(bot.stay_connected()) for bot in bots]
                        await until(lambda: all(bot.socket for bot in bots))
                        await test(server, bots)
                        for task in listening:
                            task.cancel()
                finally:
                    await asyncio.gather(*(bot.stop() for bot in bots), return_exceptions=True)

            campaigns = server.demo("--players", 2, "--tables", tables)
            bots = [Bot(server, each, person) for each in campaigns for person in (each["gm"], *each["players"])]
            asyncio.run(scenario())

        return run

    return decorate


@asynccontextmanager
async def load(bots):
    playing = [asyncio.create_task(bot.keep_playing(Random(seed))) for seed, bot in enumerate(bots)]
    try:
        yield
    finally:
        for task in playing:
            task.cancel()


async def more_acks(bots, number):
    """Waits until each has had that many more commands acknowledged."""
    goals = [(bot, len(bot.acked) + number) for bot in bots]
    await until(lambda: all(len(bot.acked) >= goal for bot, goal in goals))


async def kill_and_restart(server, meanwhile=lambda: None):
    # On a new port, which the proxies follow, as something else could take the old one.
    server.port = 0
    server.kill()
    meanwhile()
    await asyncio.to_thread(server.start)
