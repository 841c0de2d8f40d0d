"""Open the game and levels that a command's options name."""

from pathlib import Path

import click

from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import printable, report
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.watched_game import WatchedGame


def level_file(game: str, level: Path | None, endless: bool) -> Path | None:
    """The file that `--level` or `--endless` asks for."""
    if endless and level:
        raise click.UsageError("give only one of --level and --endless")
    if endless and not (level := load_game(game).endless):
        raise click.UsageError(printable(f"{game} has no endless mode; a game file names one with `endless`"))
    return level


def open_game(game: str, level: Path | None, index: int | None, needs_bot: bool = False) -> WatchedGame:
    """Load the game, and print its warnings."""
    watched = WatchedGame(game, level, index)
    if watched.problems:
        click.echo(report(watched.problems), err=True)
    if needs_bot and not Playthrough(watched.game, watched.levels).has_bot:
        name = printable(watched.game.name)
        raise click.UsageError(f"{name} has no bot; give its player a component such as forager")
    return watched
