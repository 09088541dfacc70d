"""A registry that runs here, on the test's clock, so that hours pass in an instant."""

import asyncio
import contextlib
import functools
import time
from types import SimpleNamespace

from pydantic import TypeAdapter

from tapete.service import live_table, registry, subscribers, table_cache, tasks
from tapete.service.bot_pool import BotPool
from tapete.store import Store, database_at, leases
from tapete.tables import commands, messages, seating
from tapete.tables.requests import Command, Create, Play
from tests.serving import PATIENCE

DAY = 24 * 3600
CLOCK = 20


class Node:
    """One process, whose tables have two humans: the host and the guest."""

    def __init__(self, clock, store, bot_pool):
        self.clock, self.store, self.bot_pool = clock, store, bot_pool
        self.registry = registry.Registry(store, bot_pool, abandoned_after=DAY)
        self.guest = "the guest's token"

    async def restart(self):
        await self.registry.close()
        self.registry = registry.Registry(self.store, self.bot_pool, abandoned_after=DAY)

    async def open(self, game="hearts", **body):
        table_id = await self.deal(game, **body)
        await self.wait(0)
        return table_id

    async def deal(self, game="hearts", **body):
        """Opens a table, and does not wait for its bots."""
        seats = ["human", "human", "random", "random"]
        await self.wait(0)
        self.live_table, self.host = await self.registry.create(
            Create(game=game, seats=seats, **body)
        )
        table = await self.live_table.change(lambda table: seating.join(table, "Bea", self.guest))
        return table.id

    async def wait(self, seconds):
        self.clock.now += seconds
        await self.registry.sweep()
        await self.settle()

    async def settle(self):
        while any(one.tasks for one in self.registry.live_tables.values()):
            await asyncio.sleep(0.001)

    async def do(self, token, kind, **fields):
        command = TypeAdapter(Command).validate_python({"type": kind, **fields})
        present = self.live_table.presence
        await self.live_table.act(
            token, lambda now, asker: commands.handle(now, present, asker, command)
        )
        await self.settle()

    def next_move(self):
        table = self.live_table.table
        seat = table.match.to_move[0]
        body = Play(ply=table.ply(seat), move=str(table.match.legal_moves(seat)[0]))
        return (self.host, self.guest)[seat], body

    async def move(self, chosen=None):
        token, body = chosen or self.next_move()
        await self.live_table.act(token, lambda now, player: commands.play(now, player, body))
        await self.settle()

    @property
    def now(self):
        return self.clock.now

    @property
    def clocks(self):
        return messages.clocks(self.live_table.table, self.now)

    @property
    def covered(self):
        return [player.covered for player in self.live_table.table.players.values()]


@contextlib.contextmanager
def nodes(monkeypatch, lease=100 * DAY):
    """Gives a function that starts a process on a URL. All share one clock."""
    clock, bot_pool = SimpleNamespace(now=time.time()), BotPool()
    monkeypatch.setattr(leases, "LEASE_SECONDS", lease)
    for module in (subscribers, tasks, registry, live_table, table_cache):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def start(url):
        database = stack.enter_context(database_at(url))
        database.now = database.read_clock = lambda *_: clock.now
        node = Node(clock, stack.enter_context(contextlib.closing(Store(database))), bot_pool)
        stack.callback(lambda: asyncio.run(node.registry.cluster.leave()))
        return node

    with contextlib.closing(bot_pool), contextlib.ExitStack() as stack:
        bot_pool.start()
        yield start


def in_a_loop(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), PATIENCE))

    return run


async def eventually(condition):
    while not condition():
        await asyncio.sleep(0.005)
