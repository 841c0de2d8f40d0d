"""The `ecs-games` command. Exit status 0 is success, 1 a problem in the input and 2 wrong usage."""

import io
import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from ecs_games.cli.options import GAME_HELP
from ecs_games.core.collector import gc_frozen

if TYPE_CHECKING:
    from ecs_games.cli.interactive import launch

__all__ = ["launch", "main"]
# Each command's module is imported only when that command is used, so that a game opens sooner.
_COMMANDS = {
    "check": "checking.check",
    "list": "checking.list_games",
    "export": "exporting.export",
    "generate": "generating.generate",
    "run": "headless.run",
    "edit": "interactive.edit",
    "play": "interactive.play",
    "replay": "interactive.replay",
    "new": "new.new",
    "solve": "solving.solve",
}


def _load(path: str) -> Any:
    module, name = f"ecs_games.cli.{path}".rsplit(".", 1)
    with nullcontext() if module in sys.modules else gc_frozen():
        return getattr(import_module(module), name)


def __getattr__(name: str) -> Any:
    if name != "launch":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _load("interactive.launch")


class _LazyCommands(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        return _load(_COMMANDS[name])  # type: ignore[no-any-return]

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _Group(click.Group):
    """Prints any error as a message with its file and line, in place of a traceback."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "test":
            ctx.fail("a game's tests are run by pytest, as in: pytest mygame")
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            from ecs_games.shell.crash import describe_error

            click.echo("\n".join(describe_error(error)), err=True)
            ctx.exit(1)


@click.group(
    "ecs-games",
    cls=_Group,
    commands=_LazyCommands(),
    invoke_without_command=True,
    epilog=GAME_HELP,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="ecs-games", prog_name="ecs-games")
@click.option("--terminal", is_flag=True, help="Use this terminal instead of a window.")
@click.pass_context
def commands(ctx: click.Context, terminal: bool) -> None:
    """Grid and arcade games, composed from components. With no command, the menu opens."""
    if ctx.invoked_subcommand is None:
        _load("interactive.show_menu")(terminal)
    elif terminal:
        ctx.default_map = {ctx.invoked_subcommand: {"terminal": True}}


def main(name: str = "ecs-games") -> None:
    """Run the command. Its help and advice call it by this `name`."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name with an accent must not be fatal in a locale that has none.
            stream.reconfigure(errors="backslashreplace")
    commands(prog_name=name)
