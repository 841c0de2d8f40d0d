"""The `ecs-games` command. Exit status 0 is success, 1 a fault in the input and 2 wrong usage."""

import io
import sys
from typing import Any

import click

from ecs_games.cli.checking import check, list_games
from ecs_games.cli.exporting import export
from ecs_games.cli.generating import generate
from ecs_games.cli.headless import run
from ecs_games.cli.interactive import edit, launch, play, replay, show
from ecs_games.cli.new import new
from ecs_games.cli.solving import solve
from ecs_games.shell.crash import describe_error
from ecs_games.shell.pages.main_menu import MainMenu

__all__ = ["launch", "main"]


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            click.echo("\n".join(describe_error(error)), err=True)
            ctx.exit(1)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="ecs-games", prog_name="ecs-games")
@click.option("--terminal", is_flag=True, help="Show the menu in this terminal.")
@click.pass_context
def commands(ctx: click.Context, terminal: bool) -> None:
    """Grid and arcade games, composed from components. With no command, the menu opens.

    GAME is a shipped game's name, a game folder, a game.toml, or a Python file that makes a Game.
    """
    if ctx.invoked_subcommand is None:
        show(MainMenu, "ecs-games", terminal)


for _command in (play, list_games, check, run, solve, replay, edit, generate, export, new):
    commands.add_command(_command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name with an accent must not be fatal in a locale that has none.
            stream.reconfigure(errors="backslashreplace")
    commands(prog_name="ecs-games")
