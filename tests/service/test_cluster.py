"""Two processes on one PostgreSQL, on the test's clock. One that stops sweeping has died."""

import asyncio
import contextlib
import json

import psycopg
import pytest

from tapete.service import presence, registry
from tapete.service.subscribers import Subscriber
from tapete.store import database_at, watchdog
from tapete.store import postgres as dialect
from tapete.store.leases import LEASE_SECONDS
from tapete.tables.errors import Unavailable
from tests.service.node import CLOCK, DAY, eventually, in_a_loop
from tests.serving import until
from tests.store.postgres import FaultyLine, sql


async def open_on_both(a, b, **body):
    await b.wait(0)
    table = await a.open(**body)
    b.live_table, b.host = await b.registry.live_table(table), a.host
    return table


async def wait(seconds, *alive):
    """Each sweeps often enough to keep its lease."""
    while seconds > 0:
        step = min(seconds, LEASE_SECONDS / 2)
        alive[0].clock.now, seconds = alive[0].now + step, seconds - step
        for node in (*alive, *alive[:-1]):
            await node.wait(0)


@contextlib.contextmanager
def socket(node, player=None):
    token = None if player is None else (node.host, node.guest)[player]
    subscriber = Subscriber(player, token, "en", live=True)
    with node.live_table.subscribed(subscriber, node.live_table.table.version):
        yield subscriber


async def next_of(subscriber, kind):
    while (frame := json.loads(await subscriber.next_frame()))["type"] != kind:
        pass
    return frame["data"]


def count_choices(node, monkeypatch):
    choices, choose = [], node.bot_pool.choose

    async def counted(level, view):
        choices.append(view)
        return await choose(level, view)

    monkeypatch.setattr(node.bot_pool, "choose", counted)
    return choices


@in_a_loop
async def test_a_bot_thinks_in_one_process_only(pair, monkeypatch):
    a, b = pair
    choices = count_choices(a, monkeypatch)
    table = await open_on_both(a, b)
    with socket(a), socket(b):
        for mover in [a, b] * 6:
            await (await mover.registry.live_table(table)).mark_present(mover.host)
            await mover.move()
    assert len(choices) == b.live_table.table.ply(2) + b.live_table.table.ply(3) > 8


@in_a_loop
async def test_a_dead_processs_bot_is_taken_over_and_its_late_move_is_dropped(pair, monkeypatch):
    a, b = pair
    woken, choose = asyncio.Event(), a.bot_pool.choose

    async def frozen(level, view):
        monkeypatch.setattr(a.bot_pool, "choose", choose)
        await woken.wait()
        return await choose(level, view)

    monkeypatch.setattr(a.bot_pool, "choose", frozen)
    await b.wait(0)
    table = await a.deal()
    await eventually(lambda: a.bot_pool.choose == choose)
    await wait(LEASE_SECONDS - 1, b)
    assert b.registry.live_tables == {}
    await wait(2, b)
    (live_table,) = b.registry.live_tables.values()
    assert live_table.table.match.to_move == [0, 1]
    woken.set()
    await a.settle()
    assert len(await a.store.read(table)) == live_table.table.version == a.live_table.table.version


@in_a_loop
async def test_all_keep_the_same_clock_and_it_runs_out_once(pair):
    a, b = pair
    table = await open_on_both(a, b, clock=CLOCK)
    await a.move()
    await wait(10, a, b)
    del b.registry.live_tables[table]
    b.live_table = await b.registry.live_table(table)
    assert a.clocks == b.clocks
    await wait(a.clocks[1] - 0.2, a, b)
    assert a.covered == [False, False]
    await wait(0.4, a, b)
    assert [entry.event.type for entry in await b.store.read(table)].count("covered") == 1


@in_a_loop
async def test_no_clock_runs_out_for_the_death_of_a_players_process(pair):
    a, b = pair
    await open_on_both(a, b, clock=CLOCK)
    with socket(a, 0) as host, socket(b, 1):
        await wait(a.clocks[1] - 1, a, b)
        await eventually(lambda: a.live_table.presence.is_connected(1))
        await wait(LEASE_SECONDS + 1, a)
        assert a.covered == [False, False]
        while (frame := await next_of(host, "presence"))["connected"][1] or frame["clocks"][1] > 26:
            pass
        assert frame["clocks"][1] >= CLOCK
        await wait(a.clocks[1] + 1, a)
        assert a.covered == [True, True]


@in_a_loop
async def test_no_clock_runs_out_for_an_outage_shorter_than_a_lease(pair, url):
    a, b = pair
    await open_on_both(a, b, clock=CLOCK)
    await wait(a.clocks[0] - 1, a, b)
    cut_off = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
    sql(url, f"{cut_off} WHERE application_name = 'tapete'")
    a.clock.now += 2
    for node in pair:
        with pytest.raises(Unavailable):
            await node.wait(0)
    await wait(0.1, a, b)
    assert a.covered == [False, False]
    assert a.clocks[0] >= CLOCK


@in_a_loop
async def test_presence_adds_up_and_comes_back_with_a_process_taken_for_dead(pair):
    a, b = pair
    table = await open_on_both(a, b)
    seen = a.live_table.presence
    with socket(a):
        with socket(b, 0), socket(b):
            await eventually(lambda: (seen.sockets(0), seen.sockets(table)) == (1, 2))
            await wait(LEASE_SECONDS + 1, a)
            assert (seen.is_connected(0), seen.is_absent(0)) == (False, False)
            await b.wait(0)
            await eventually(lambda: seen.is_connected(0))
            await a.live_table.mark_present(a.host)
        await eventually(lambda: not seen.is_connected(0))
    await wait(presence.ABSENT_SECONDS + 1, a, b)
    del a.registry.live_tables[table]
    assert (await a.registry.live_table(table)).presence.is_absent(0)


@in_a_loop
async def test_without_notifications_requests_are_exact_and_sockets_only_late(pair, monkeypatch):
    a, b = pair
    monkeypatch.setattr(a.store.database, "notify", lambda *_: None)
    table = await open_on_both(a, b)
    with socket(b) as spectator:
        await a.move()
        await wait(registry.REREAD_SECONDS + 1, a, b)
        assert (await next_of(spectator, "move"))["by"] == 0
        await a.do(a.host, "clock", seconds=60)
        assert (await b.registry.live_table(table)).table.clock == 60
        # A move from a table that is behind collides, and is then made after all.
        await a.do(a.host, "clock", seconds=61)
        await b.move()
        assert (b.live_table.table.ply(1), b.live_table.table.clock) == (1, 61)


@in_a_loop
async def test_a_table_that_somebody_is_watching_elsewhere_is_not_removed(pair):
    a, b = pair
    unwatched = await a.open()
    watched = await open_on_both(a, b)
    with socket(b):
        await b.wait(DAY - 1)
        await eventually(lambda: not b.registry.cluster._leases._writes._worker)
        await a.wait(2)
        assert [await a.store.exists(table) for table in (unwatched, watched)] == [False, True]


@pytest.mark.parametrize("commit_arrives", [True, False])
@in_a_loop
async def test_after_a_commit_that_gets_no_answer_the_log_decides(
    postgres, start_leased, url, commit_arrives
):
    with contextlib.closing(FaultyLine(postgres)) as line:
        node = start_leased(line.url_for(url))
        table = await node.open()
        before, chosen = node.live_table.table.version, node.next_move()
        with socket(node) as spectator:
            line.commit_arrives = commit_arrives
            with pytest.raises(Unavailable, match=r"\(no connection\)"):
                await node.move(chosen)
            assert node.live_table.table.version == before
            until(lambda: sql(url, "SELECT count(*) FROM events") == [(before + commit_arrives,)])
            await node.move(chosen)
            await node.do(node.host, "clock", seconds=60)
            frames = [json.loads(await spectator.next_frame()) for _ in range(3)]
        assert [frame["type"] for frame in frames] == ["presence", "move", "configured"]
        assert len(await node.store.read(table)) == before + 2


def within_executemany(client):
    client.pgconn.enter_pipeline_mode()
    client.pgconn.send_query_params(b"SELECT 1", None)
    client.pgconn.send_flush_request()
    client.pgconn.flush()


def at_the_end_of_executemany(client):
    client.pgconn.enter_pipeline_mode()
    client.pgconn.send_query_params(b"SELECT 1", None)
    client.pgconn.pipeline_sync()
    client.pgconn.send_flush_request()
    client.pgconn.flush()


def halfway_through_a_long_statement(client):
    client.pgconn.send_query_params(b"SELECT length($1)", [b"x" * 50_000_000])


@pytest.mark.parametrize(
    "freeze", [within_executemany, at_the_end_of_executemany, halfway_through_a_long_statement]
)
@in_a_loop
async def test_a_process_that_freezes_where_no_timeout_runs_loses_its_locks(
    start_leased, url, freeze, monkeypatch
):
    monkeypatch.setattr(watchdog, "FROZEN_SECONDS", 1)
    node = start_leased(url)
    await node.open()
    with contextlib.closing(database_at(url).connect()) as frozen:
        frozen.execute(dialect._SESSION.text)
        frozen.execute("UPDATE tables SET keeper = 'frozen'")
        freeze(frozen)
        await node.move()
    assert (node.live_table.table.ply(0), node.store.failure) == (1, None)


@in_a_loop
async def test_another_programs_lock_is_left_alone_and_is_no_health(start_leased, url, monkeypatch):
    monkeypatch.setattr(watchdog, "FROZEN_SECONDS", 1)
    node = start_leased(url)
    await node.open()
    with psycopg.connect(url) as reader, psycopg.connect(url) as writer:
        reader.execute("SELECT * FROM tables")
        writer.execute("UPDATE tables SET code = code")
        await eventually(node.store.database.is_locked)
        with pytest.raises(Unavailable, match="database is locked"):
            await node.store.check()
        writer.commit()
        await eventually(lambda: not node.store.database.is_locked())
        await node.store.check()
