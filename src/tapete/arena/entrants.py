"""Who can enter the arena: our levels, trained networks, two baselines, and people's own bots."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from tapete.arena.external.bot import PROGRAM, ExternalBot, is_python
from tapete.arena.ismcts import IsmctsBot, their_game
from tapete.arena.python_ismcts import PythonIsmctsBot
from tapete.bots import ALL_LEVELS, ANY_NETWORK, LEVEL_CHOICES, Bot, bot
from tapete.bots.base import action_cards
from tapete.bots.nn import weights
from tapete.bots.nn.network import NetworkBot
from tapete.core.errors import TapeteError, import_extra, quoted, unknown_name
from tapete.core.game import Game
from tapete.core.jit import entry
from tapete.core.options import fold
from tapete.core.state import Cards, State, States
from tapete.core.text import Text
from tapete.games import GAMES, Hearts, President
from tapete.games.president.heuristics import greedy_action
from tapete.match.view import View

_ISMCTS = re.compile(r"ismcts:([1-9][0-9]{0,6})")


@dataclass(frozen=True)
class Entrant:
    """A bot as it was when the run began. It travels to the workers."""

    name: str
    weights_sha256: str | None = None
    # A copy, since training may replace the file, and another machine may not have it.
    network: bytes | None = field(default=None, repr=False, compare=False)
    # The hashes of an external bot's files. None for the bots that run in the arena's process.
    files: dict[str, str] | None = field(default=None, compare=False)

    @property
    def is_external(self) -> bool:
        return self.files is not None


class GreedyBot(Bot):
    def _cards(self, view: View, known: States) -> Cards:
        return action_cards(known[0], _greedy_action(known[0]))


@entry
def _greedy_action(state: State) -> int:
    return greedy_action(state)


def is_openspiel(name: str) -> bool:
    return _ISMCTS.fullmatch(fold(name)) is not None


def find_entrant(name: str, game: Game) -> Entrant:
    """Raises TapeteError unless there is such a bot, and it can play this game."""
    if fold(name) in ALL_LEVELS:
        has_network = isinstance(bot(name, seed=0), NetworkBot)
        return Entrant(name, weights.shipped(game.name).sha256 if has_network else None)
    if fold(name) == "greedy":
        _require_game(name, game, President)
        return Entrant(name)
    if is_openspiel(name):
        import_extra("pyspiel", "rl")
        if isinstance(game, Hearts):
            their_game(game.rules)
        return Entrant(name)
    if name.startswith(PROGRAM) or is_python(name):
        with ExternalBot(name, Path.cwd()) as process:
            return Entrant(name, files=process.start())
    if path := _network_path(name, game):
        weights.load(path).require_game(game.name)
        content = path.read_bytes()
        return Entrant(name, hashlib.sha256(content).hexdigest(), content)
    if name.endswith(".py"):
        text = Text("Say which object in the file is the bot: {name}.", name=quoted(f"{name}:NAME"))
        raise TapeteError("bad_bot", text)
    problem = Text("There is no bot called {name}.", name=quoted(name))
    others = ["greedy", "ismcts:1000", ANY_NETWORK, "MODULE:NAME", f"{PROGRAM}COMMAND"]
    raise unknown_name("unknown_level", problem, name, [*LEVEL_CHOICES, *others])


def new_bot(entrant: Entrant, game: Game, seed: int, effort: float) -> Bot:
    """A new bot for an entrant that is not external."""
    if entrant.network is not None:
        return NetworkBot(seed, effort, _network(entrant.network))
    if fold(entrant.name) == "greedy":
        return GreedyBot(seed)
    if simulations := _ISMCTS.fullmatch(fold(entrant.name)):
        search = IsmctsBot if isinstance(game, Hearts) else PythonIsmctsBot
        return search(int(simulations[1]), seed)
    return bot(entrant.name, seed=seed, effort=effort)


@lru_cache(maxsize=8)
def _network(content: bytes) -> weights.Network:
    return weights.parse(content)


def _network_path(name: str, game: Game) -> Path | None:
    """A training run's folder or checkpoint stands for the network that is saved with it."""
    path = Path(name)
    try:
        if not name or not (path.is_dir() or (path.suffix == ".pt" and path.exists())):
            return path if path.suffix in (".npz", ".pt") else None
    except OSError:
        return None
    folder = path if path.is_dir() else path.parent
    if path.is_dir() or path.name == "checkpoint.pt":
        # Another game's network is better explained as that than as a missing file.
        for network in (folder / f"{played}.npz" for played in (game.name, *GAMES)):
            if network.exists():
                return network
    text = Text("{name} is not a run of tapete train with its .npz network.", name=quoted(name))
    raise TapeteError("bad_network", text)


def _require_game(name: str, game: Game, needed: type[Game]) -> None:
    if not isinstance(game, needed):
        text = Text("{name} plays only {game}.", name=quoted(name), game=needed.name)
        raise TapeteError("wrong_game", text)
