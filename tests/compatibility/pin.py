"""Pins what the Tapete on the path offers and stores: `python -m tests.compatibility.pin FOLDER`.

Run it once for each release, into a new folder under `releases/`. Never change an old folder.
"""

import json
import pickle
import sys
import tempfile
from pathlib import Path

import httpx
import numpy as np

from tapete.bots.nn import weights
from tests.compatibility import seeded, surface
from tests.serving import Server

PICKLED_AFTER_MOVES = 75


def _coarse_network(path, game):
    # Few and whole numbers, so that every processor adds them up alike, and the file is small.
    chance, shapes = np.random.default_rng(0), (m.shape for m in weights.shipped(game).layers)
    layers = [chance.choice([-1, 0, 1], shape, p=[0.02, 0.96, 0.02]) for shape in shapes]
    weights.save(path, game, layers, {})


def main(folder):
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch), fresh=True) as server:
        document = httpx.get(f"{server.url}/openapi.json", trust_env=False).json()
    offered = {
        "names": surface.names(),
        "flags": surface.flags(),
        "routes": surface.routes(document),
    }
    for kind, facts in offered.items():
        (folder / f"{kind}.txt").write_text("\n".join(sorted(facts)) + "\n", encoding="utf-8")
    for game in ("hearts", "president"):
        _coarse_network(folder / f"{game}.npz", game)
    results, stored = {}, {}
    for name, (game, _) in seeded.RULES.items():
        transcript = seeded.transcript(seeded.new_match(name))
        fields = seeded.paths(transcript)
        *_, match = seeded.play_on(seeded.new_match(name), PICKLED_AFTER_MOVES)
        stored[name] = (match, match.view(match.to_move[0]))
        results[name] = {
            "fields": " ".join(sorted(fields)),
            "match": seeded.digest(transcript, fields),
            "simulated": seeded.simulated(name),
            "observed": seeded.observed(name),
            "stepped": seeded.stepped(name),
            "chosen": ", ".join(seeded.chosen(folder / f"{game}.npz", name)),
        }
    (folder / "rules.json").write_text(json.dumps(seeded.presets()) + "\n", encoding="utf-8")
    (folder / "seeded.json").write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8")
    (folder / "matches.pickle").write_bytes(pickle.dumps(stored, protocol=4))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
