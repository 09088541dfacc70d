"""A trained network's file: NumPy's `.npz` with no pickle in it."""

import hashlib
import io
import json
import os
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tapete.bots.nn import flat, shared
from tapete.bots.nn.layers import Floats
from tapete.core.errors import TapeteError
from tapete.core.text import Text
from tapete.games import GAMES

_FORMATS = {1: flat, 2: shared}
_SHIPPED = Path(__file__).parents[1] / "networks"
_MOST_BYTES = 256 * 1024 * 1024

Layers = flat.Layers | shared.Layers  # Those that rate the actions.


@dataclass(frozen=True)
class Network:
    game: str
    layers: tuple[Floats, ...]  # In the order of its format's names.
    sha256: str
    training: dict[str, Any]  # How it was made.

    @property
    def is_flat(self) -> bool:
        return len(self.layers) != len(shared.LAYERS)

    @cached_property
    def packed(self) -> Layers:
        if self.is_flat:
            return flat.packed(self.layers)
        return shared.packed(self.layers, "policy")

    @cached_property
    def packed_for_beliefs(self) -> shared.Layers:
        return shared.packed(self.layers, "belief")

    def require_game(self, game: str) -> None:
        if self.game != game:
            text = Text("This network plays {own}, not {game}.", own=self.game, game=game)
            raise TapeteError("bad_network", text)


def save(path: Path, game: str, layers: list[Floats], training: dict[str, Any]) -> None:
    version = next(n for n, design in _FORMATS.items() if len(design.LAYERS) == len(layers))
    about = json.dumps({"format": version, "game": game, "training": training})
    names = _FORMATS[version].LAYERS
    arrays: dict[str, Any] = dict(zip(names, (m.astype(np.float16) for m in layers), strict=True))
    unfinished = path.with_suffix(".part.npz")
    np.savez_compressed(unfinished, about=np.array(about), **arrays)
    unfinished.replace(path)


@cache
def shipped(game: str) -> Network:
    return load(_SHIPPED / f"{game}.npz")


def load(path: str | os.PathLike[str]) -> Network:
    try:
        with Path(path).open("rb") as file:
            return parse(file.read(_MOST_BYTES))
    except OSError as error:
        reason = Text("it cannot be read ({reason})", reason=error.strerror)
    except TapeteError as error:
        reason = error.text
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        reason = Text("it was not written by tapete train")
    text = Text("{path} is no usable network: {reason}.", path=repr(os.fspath(path)), reason=reason)
    raise TapeteError("bad_network", text)


def parse(content: bytes) -> Network:
    with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
        about = json.loads(str(arrays["about"]))
        if about["format"] not in _FORMATS:
            raise TapeteError("bad_network", Text("it is for another version of Tapete"))
        design = _FORMATS[about["format"]]
        halves = [arrays[name].astype(np.float16, casting="no") for name in design.LAYERS]
    game = GAMES[about["game"]]
    is_sound = all(layer.ndim == 2 and np.isfinite(layer).all() for layer in halves)
    layers = is_sound and design.fitted(game, [layer.astype(np.float32) for layer in halves])
    if not layers:
        raise TapeteError("bad_network", Text("its layers do not fit the game"))
    return Network(game.name, tuple(layers), hashlib.sha256(content).hexdigest(), about["training"])
