"""Hashes that tell whether two machines, or two runs, have the same bots."""

import contextlib
import hashlib
import socket
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

from tapete.bots.ladder import calibration
from tapete.bots.nn import weights
from tapete.core.errors import TapeteError
from tapete.core.text import Text

PACKAGE = Path(__file__).resolve().parent.parent

_PLAYING_PACKAGES = ("core", "games", "match", "envs", "bots", "arena")


def hash_files(paths: Mapping[str, Path]) -> dict[str, str]:
    """Of those that are files."""
    hashes = {}
    for name, path in sorted(paths.items()):
        with contextlib.suppress(OSError, ValueError):
            if path.is_file():
                with path.open("rb") as file:
                    hashes[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return hashes


@cache
def installation(game: str) -> dict[str, str]:
    """What this Tapete plays with. Between releases, only the code's hash tells versions apart."""
    digest = hashlib.sha256()
    for package in _PLAYING_PACKAGES:
        for path in sorted((PACKAGE / package).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    digest.update(repr(calibration(game)["temperatures"]).encode())
    return {
        "version": version("tapete"),
        "code_sha256": digest.hexdigest(),
        "shipped_weights_sha256": weights.shipped(game).sha256,
    }


def require_installation(game: str, expected: dict[str, str]) -> None:
    """Runs on a worker. Keep its name and arguments, so that other versions can refuse."""
    for what, ours in expected.items():
        if (found := installation(game).get(what, "")) != ours:
            text = Text(
                "A worker on {host} has another Tapete: its {what} is {found}, not {ours}.",
                host=socket.gethostname(),
                what=what,
                found=found[:12],
                ours=ours[:12],
            )
            raise TapeteError("other_worker", text)
