"""One table across two real processes, on PostgreSQL and Redis."""

import asyncio
import itertools
import signal

import pytest

from nightlongs import scaling
from nightlongs.scaling.cache import SharedCache
from tests.features.lore.wiki import picture, zipped
from tests.scale.cluster import at_a_split_table, eventually
from tests.server import nightlongs

# They bring their own servers, so the suite's second run need not repeat them.
pytestmark = pytest.mark.sqlite


async def all_agree(said, *people):
    """Each thing said is in the log once, in its speaker's order, and every screen heard exactly the log."""
    log = await people[0].logged()
    assert sorted(log) == sorted(text for texts in said.values() for text in texts)
    for texts in said.values():
        assert [text for text in log if text in texts] == texts
    await eventually(lambda: all(len(person.heard()) >= len(log) for person in people))
    assert [person.heard() for person in people] == [log] * len(people)


async def a_ping_crosses(gm, other):
    """Pings are never stored, so only Redis can have carried it."""
    await gm.do("add_map")
    await eventually(lambda: any("map" in frame for frame in gm.frames))
    board = next(frame["map"] for frame in gm.frames if "map" in frame)["about"]["stage"]["id"]
    assert "ack" in await gm.do("show_map", map=board)
    for _ in range(600):
        await gm.socket.send_json({"gesture": {"map": board, "ping": [1, 2]}})
        await asyncio.sleep(0.1)
        if pings := [frame["gesture"]["ping"] for frame in other.frames if "gesture" in frame]:
            return pings[0] == [1, 2]
    return False


@at_a_split_table
async def test_an_imports_progress_is_seen_from_any_process(cluster, gm, ana, ben):
    options, _ = scaling.redis(cluster.redis.url, cluster.variables["DATABASE_URL"].rpartition("/")[2])
    SharedCache(cluster.redis.url, options).set(f"import/{gm.campaign['id']}", {"done": 3})
    for server in cluster.servers:
        gm.server = server
        assert await (await gm.get(f"{gm.campaign['table']}lore/import?progress")).json() == {"done": 3}


@at_a_split_table
async def test_nothing_is_lost_when_a_process_is_killed_and_redis_restarts(cluster, gm, ana, ben):
    one, two = cluster.servers
    said, is_over = {person: [] for person in (gm, ana, ben)}, False

    async def talk(person):
        for count in itertools.takewhile(lambda _: not is_over, itertools.count()):
            said[person].append(f"{person.details['name']} {count}")
            await person.say(said[person][-1])
            await asyncio.sleep(0.1)

    async def play_goes_on():
        before = {person: len(texts) for person, texts in said.items()}
        await eventually(lambda: all(len(said[person]) > count + 3 for person, count in before.items()))

    async with asyncio.TaskGroup() as tasks:
        for person in said:
            tasks.create_task(talk(person))
        await play_goes_on()
        one.kill()
        for person in (gm, ana):
            await person.reading
            await person.sit_at(two)
        await play_goes_on()
        cluster.redis.stop()
        await asyncio.to_thread(one.start)
        await ana.socket.close()
        await ana.sit_at(one)
        await play_goes_on()
        await asyncio.to_thread(cluster.redis.start)
        await play_goes_on()
        is_over = True
    await all_agree(said, gm, ana, ben)
    assert await a_ping_crosses(gm, ana)


@at_a_split_table
async def test_a_busy_process_does_not_starve_the_other(cluster, gm, ana, ben):
    said, is_over = {gm: [], ana: [], ben: [f"Ben {count}" for count in range(20)]}, False

    async def flood(person):
        while not is_over:
            said[person].append(f"{person.details['name']} says {len(said[person])}")
            await person.say(said[person][-1])

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(flood(gm))
        tasks.create_task(flood(ana))
        for text in said[ben]:
            await ben.say(text)
            assert "Only the GM" in (await ben.do("start_fight"))["reason"]
        is_over = True
    await all_agree(said, gm, ana, ben)


@at_a_split_table
async def test_secrets_and_removal_hold_across_processes(cluster, gm, ana, ben):
    for text in ("/gr 1d20 # XYZZY", "open"):
        await gm.say(text)
    await eventually(lambda: ben.heard() == ["open"])
    await gm.do("remove_seat", seat=ben.details["sign_in"].split("/")[4])
    await gm.say("XYZZY")
    await eventually(ben.reading.done)
    assert (ben.socket.close_code, "XYZZY" in str(ben.frames)) == (4001, False)


@at_a_split_table
async def test_who_is_online_crosses_processes_and_outlives_none(cluster, gm, ana, ben):
    await eventually(lambda: gm.sees_online() == ben.sees_online() == 3)
    await ana.socket.close()
    await eventually(lambda: ben.sees_online() == 2)
    cluster.servers[1].kill()
    await asyncio.to_thread(cluster.servers[1].start)
    await eventually(lambda: gm.sees_online() == 1)


@at_a_split_table
async def test_signing_out_closes_sockets_elsewhere_even_without_redis(cluster, gm, ana, ben):
    async def signs_out(person, at):
        person.server = at
        await person.post("/sign-out")
        await eventually(person.reading.done)
        return person.socket.close_code == 4001

    assert await signs_out(ana, cluster.servers[1])
    cluster.redis.stop()
    try:
        assert await signs_out(ben, cluster.servers[0])
        notes = await gm.post(
            f"{gm.campaign['table']}lore/import", zipped({"Inn.md": "Warm."}), **{"Content-Type": "application/zip"}
        )
        assert notes.status == 200
    finally:
        cluster.redis.start()
    await gm.say("still here")


@at_a_split_table
async def test_play_goes_on_while_redis_hangs(cluster, gm, ana, ben):
    cluster.redis.process.send_signal(signal.SIGSTOP)
    try:
        await gm.say("hello")
        await eventually(lambda: ben.heard() == ["hello"])
        assert await (await gm.get(f"{gm.campaign['table']}lore/import?progress")).json() == {}
    finally:
        cluster.redis.process.send_signal(signal.SIGCONT)
    assert await a_ping_crosses(gm, ben)


@at_a_split_table
async def test_a_command_is_refused_while_postgresql_is_down_and_play_resumes(cluster, gm, ana, ben):
    await ben.say("before")
    cluster.postgres.stop()
    try:
        assert "could not store" in (await gm.do("say", text="during"))["reason"]
    finally:
        await asyncio.to_thread(cluster.postgres.start)
    await ben.say("after")
    await all_agree({ben: ["before", "after"]}, gm, ana, ben)


@at_a_split_table
async def test_an_upload_to_one_process_is_served_by_the_other(cluster, gm, ana, ben):
    made = await ana.post("/characters/portraits", picture(), **{"Content-Type": "image/png"})
    ana.server = cluster.servers[1]
    assert (await ana.get(f"/portraits/{await made.text()}")).content_type == "image/webp"


@at_a_split_table
async def test_an_import_from_the_command_line_refreshes_the_gms_pages(cluster, gm, ana, ben):
    folder = cluster.servers[0].data_dir
    (notes := folder.parent / "notes.zip").write_bytes(zipped({"Inn.md": "Warm."}))
    words = ["import", notes, "--campaign", gm.campaign["id"], "--data-dir", folder]
    assert (await asyncio.to_thread(nightlongs, *words, variables=cluster.variables)).returncode == 0
    await eventually(lambda: any(frame.get("lore") for frame in gm.frames))
    await gm.say("done")
    await eventually(ben.heard)
    assert not any(frame.get("lore") for frame in ben.frames)
