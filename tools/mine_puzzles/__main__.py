"""Adds puzzles to a collection, or prints it."""

import gzip
import json
import math
import time
from pathlib import Path
from typing import Annotated

import typer

from tapete.coach import puzzles
from tapete.coach.puzzles import Puzzle
from tools.mine_puzzles.miner import Miner
from tools.mine_puzzles.screening import still_holds


def describe(puzzle: Puzzle) -> str:
    view = puzzle.view
    lines = [f"{puzzle.id}: {puzzle.theme}, difficulty {puzzle.difficulty}", str(view)]
    for judged in map(puzzle.judge, puzzle.judgements):
        reasons = " ".join(str(reason.text) for reason in judged.reasons)
        lines.append(f"  {judged.played} ({judged.grade}). {judged.best}: {reasons}")
    return "\n".join(lines)


def write(path: Path, found: list[Puzzle]) -> None:
    draft = path.with_suffix(".tmp")
    draft.write_bytes(gzip.compress(json.dumps(list(map(vars, found))).encode(), mtime=0))
    draft.replace(path)


def main(
    game: str,
    count: Annotated[int, typer.Option(min=1, help="Shared evenly among the themes.")] = 210,
    minutes: Annotated[float, typer.Option(help="Of CPU time. Run it again to go on.")] = 30,
    theme: Annotated[list[str] | None, typer.Option(help="Only these.")] = None,
    seed: int = 0,
    folder: Annotated[Path, typer.Option(exists=True, file_okay=False)] = puzzles.FOLDER,
    show: Annotated[bool, typer.Option(help="Print the collection, and mine nothing.")] = False,
    recheck: Annotated[bool, typer.Option(help="First drop those that no longer hold.")] = False,
) -> None:
    path = folder / f"{game}.json.gz"
    themes = puzzles.themes(game)
    if unknown := set(theme or ()) - set(themes):
        raise typer.BadParameter(f"{min(unknown)} is not one of {', '.join(themes)}.")
    quotas = dict.fromkeys(theme or themes, math.ceil(count / len(themes)))
    found = puzzles.read(path)
    if recheck:
        kept = [puzzle for puzzle in found if still_holds(puzzle, seed)]
        print(f"{len(kept)} of {len(found)} still hold.", flush=True)
        write(path, found := kept)
    miner = Miner(game, seed, quotas, found)
    if show:
        print(*map(describe, miner.found), sep="\n\n")
    deal = max((puzzle.deal + 1 for puzzle in miner.found), default=0)
    while not show and not miner.quotas.are_met and time.process_time() < 60 * minutes:
        if puzzle := miner.mine(deal):
            write(path, miner.found)
            print(f"Deal {deal}: {puzzle.theme}, difficulty {puzzle.difficulty}", flush=True)
        deal += 1
    for name in themes:
        print(name, *(miner.quotas.counts[name, level] for level in puzzles.DIFFICULTIES))


if __name__ == "__main__":
    typer.run(main)
