"""Options and value types that several commands share."""

import sys
from pathlib import Path
from typing import Any

import click


class WholeNumber(click.ParamType):  # type: ignore[type-arg]  # It is not generic in click 8.2.
    """Like `click.IntRange`, whose help and errors say `x>=1`, but in plain words."""

    name = "N"

    def __init__(self, least: int) -> None:
        self._least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        number: int = click.INT.convert(value, param, ctx)
        if number < self._least:
            self.fail(f"give a whole number, {self._least} or more", param, ctx)
        if number > sys.maxsize:
            self.fail("this number is too large", param, ctx)
        return number


class GameCommand(click.Command):
    """A command that takes one GAME and `--level`. A second argument is usually a level file."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            ctx.fail(f"give only one GAME; to use a level file, write --level {ctx.args[0]}")
        return super().invoke(ctx)


# Whether a file exists is left to the loader, whose message has the usual form and exit status.
PATH = click.Path(path_type=Path, readable=False)
POSITIVE = WholeNumber(least=1)

GAME_HELP = "GAME is a shipped game's name, a game folder, a game.toml, or a Python file that makes a Game."

level = click.option("--level", type=PATH, metavar="FILE", help="Use this level file in place of the game's.")
index = click.option("--index", type=POSITIVE, help="Use only the Nth level, counted from 1.")
endless = click.option("--endless", is_flag=True, help="Play the game's endless mode.")
seed = click.option("--seed", default=0, metavar="N", help="The seed of the random numbers. The default is 0.")
game = click.option("--game", metavar="GAME", help="The game that the file is for.")
bot = click.option("--bot", is_flag=True, help="Let the game's bot play.")
agent = click.option(
    "--agent", type=PATH, metavar="FILE.py", help="Let the function agent(play) in this file play."
)
record = click.option("--record", type=PATH, metavar="FILE", help="Save a replay to this file.")
force = click.option("--force", is_flag=True, help="Replace a file even if this command did not write it.")
terminal = click.option("--terminal", is_flag=True, help="Use this terminal instead of a window.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
