"""What several commands have in common: flags for rules, and ways to print."""

import json
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tapete.bots.warmup import is_compiled, warm_up
from tapete.core.errors import TapeteError, quoted
from tapete.core.game import Game
from tapete.core.options import Rules, find_option
from tapete.core.text import Text
from tapete.games import GAMES, find_game, make_game
from tapete.terminal.language import words as words

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress
    from rich.table import Table

GameName = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(GAMES))]
PresetName = Annotated[
    str | None, typer.Option("--preset", help=words(Text("The rules to start from.")))
]
Players = Annotated[int | None, typer.Option(help=words(Text("How many seats.")))]
RuleList = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="OPTION=VALUE", help=words(Text("A house rule. May be repeated."))
    ),
]
RecordFile = Annotated[Path, typer.Argument(help=words(Text("A match's record.")))]
AsJson = Annotated[bool, typer.Option("--json", help=words(Text("Print JSON, for programs.")))]


def game_from_flags(
    name: str, preset: str | None, players: int | None, rules: list[str] | None
) -> Game:
    options = find_game(name).options
    chosen: dict[str, object] = {"preset": preset}
    for rule in rules or []:
        key, has_value, value = rule.partition("=")
        if not has_value:
            text = Text("Write a rule as OPTION=VALUE, not {rule}.", rule=quoted(rule))
            raise TapeteError("bad_option", text)
        option = find_option(options, key)
        chosen[option.name] = option.read(value)
    return make_game(name, chosen if players is None else chosen | {"players": players})


def written_rules(rules: Rules) -> str:
    """As `--rule` takes them."""

    def written(value: object) -> str:
        return (
            (",".join(value) or "none") if isinstance(value, list | tuple) else str(value).lower()
        )

    return " ".join(f"{name}={written(value)}" for name, value in rules.items())


def between(least: float, most: float) -> Callable[[float], float]:
    """A flag's check. Typer's own range lets `nan` through."""

    def checked(value: float) -> float:
        if not least <= value <= most:
            text = Text("It must be a number from {least} to {most}.", least=least, most=most)
            raise typer.BadParameter(words(text))
        return value

    return checked


def compile_once(game: str) -> None:
    """Before the work, so that it is on nobody's clock and no worker repeats it."""
    if not is_compiled(game):
        warm_up([game])


def print_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def printable(text: str) -> str:
    """Somebody's text, without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or _is_space(c) else "?" for c in text)


def _is_space(character: str) -> bool:
    """Python counts no-break and thin spaces as unprintable, and translations have them."""
    return unicodedata.category(character) == "Zs"


def console(*, stderr: bool = False) -> "Console":
    """Markup is off, so that a name with brackets stays text."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def table(label: Text, *figures: Text | str) -> "Table":
    """A column of labels, and columns of figures."""
    from rich import box
    from rich.table import Table

    result = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    result.add_column(words(label), overflow="fold")
    for heading in figures:
        shown = words(heading) if isinstance(heading, Text) else heading
        result.add_column(shown, justify="right", overflow="fold")
    return result


def progress_bar() -> "Progress":
    from rich.progress import Progress

    errors = console(stderr=True)
    return Progress(console=errors, transient=True, disable=not errors.is_terminal)
