"""`tapete train`: a network, by self-play."""

from pathlib import Path
from typing import Annotated

import typer

from tapete.bots.nn import weights
from tapete.cli import shared
from tapete.cli.shared import GameName, Players, PresetName, RuleList, between, words
from tapete.core.errors import TapeteError, import_extra
from tapete.core.text import Text
from tapete.games import find_game

_OUT_HELP = words(
    Text("For the network, checkpoint and curve; a run there resumes. Default: runs/GAME.")
)
_EASY_HELP = words(Text("The share of rounds in which easy bots take most seats."))
_LARGE_HELP = words(Text("A larger network, in steps that suit a GPU."))
_START_HELP = words(Text("A network to go on from: an .npz file, or 'hard' for the shipped one."))


def train(
    game: GameName,
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help=_OUT_HELP)] = None,
    rounds: Annotated[
        int, typer.Option(min=1, help=words(Text("How many to play in all.")))
    ] = 2_400_000,
    seed: int = 0,
    rate: Annotated[
        float, typer.Option(callback=between(1e-6, 0.1), help=words(Text("Top learning rate.")))
    ] = 0.002,
    start_from: Annotated[str | None, typer.Option(metavar="NETWORK", help=_START_HELP)] = None,
    easy_share: Annotated[float, typer.Option(callback=between(0, 1), help=_EASY_HELP)] = 0.0,
    large: Annotated[bool, typer.Option("--large", help=_LARGE_HELP)] = False,
    threads: Annotated[int, typer.Option(min=1, max=1024)] = 1,
    preset: PresetName = None,
    players: Players = None,
    rule: RuleList = None,
) -> None:
    kind = find_game(game)
    has_rules = preset is not None or players is not None or rule
    only = shared.game_from_flags(game, preset, players, rule).rules_json() if has_rules else None
    start = None
    if start_from is not None:
        start = weights.shipped(kind.name) if start_from == "hard" else weights.load(start_from)
        start.require_game(kind.name)
    import_extra("torch", "train").set_num_threads(threads)
    from tapete.training.run import Plan, Run

    folder, console = out or Path("runs", kind.name), shared.console()
    try:
        run = Run(kind, Plan(rounds, seed, rate, only, easy_share, large), folder, start)
        shown = len(run.curve)
        with shared.progress_bar() as bar:
            task = bar.add_task(words(Text("Training")), total=rounds, completed=run.rounds)
            for _ in run.steps():
                bar.update(task, completed=run.rounds)
                for point in run.curve[shown:]:
                    lead = f"{point['lead_over_easy']:+.2f}"
                    text = Text(
                        "{rounds} rounds: {lead} against easy", rounds=run.rounds, lead=lead
                    )
                    console.print(words(text))
                shown = len(run.curve)
    except OSError as error:
        text = Text("Cannot write to {folder}: {reason}.", folder=folder, reason=error.strerror)
        raise TapeteError("unwritable_folder", text) from None
    console.print(words(Text("The network is in {path}", path=run.network_path)), soft_wrap=True)
