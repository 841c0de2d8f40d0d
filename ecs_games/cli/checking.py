"""`list` and `check`."""

import json
from pathlib import Path
from typing import Any

import click

from ecs_games.cli import options
from ecs_games.frontends.web.export.including import included_files
from ecs_games.loading.checking.python import python_warnings
from ecs_games.loading.checking.rules import rule_warnings
from ecs_games.loading.finding import GAME_SUFFIXES, game_names
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.game_detection import game_for_level, naming_the_guess
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import LoadError, Problem, Spot, has_errors, in_order, printable, report
from ecs_games.play.summary import counts
from ecs_games.shell.crash import locate


@click.command("list")
def list_games() -> None:
    """List the games that are installed."""
    for name in game_names():
        try:
            about = load_game(name, installed_only=True).settings.about
        except LoadError as error:
            about = str(error.problems[0])
        click.echo(printable(f"{name:10}  {about}"))


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.game
@click.option("--level", metavar="FILE", help="Check this level file, for the one game that is named.")
@options.as_json
def check(files: tuple[str, ...], game: str | None, level: str | None, as_json: bool) -> None:
    """Report the problems in level files or game folders.

    The exit status is 1 if there is an error, and 0 if there are only warnings.
    """
    if level is not None:
        if game is not None or len(files) > 1:
            raise click.UsageError("with --level, name one game, as in: check pacman --level maze.txt")
        files, game = (level,), files[0]
    results = [_check_one(file, game, as_json) for file in files]
    if as_json:
        click.echo(json.dumps(results))
    if not all(result["ok"] for result in results):
        raise click.exceptions.Exit(1)


def _is_game(file: str) -> bool:
    path = Path(file)
    return path.is_dir() or path.suffix.lower() in GAME_SUFFIXES or (not path.exists() and file in game_names())


def _examine_game(file: str) -> tuple[Game, list[Level], list[Problem]]:
    game = load_game(Path(file) if Path(file).exists() else file)
    levels, problems = game.examine_all()
    if game.endless:
        problems += game.examine(game.endless)[1]
    try:
        problems += included_files(game)[1]
    except LoadError as error:
        problems += error.problems
    # A level that cannot be read may hold just what a rule seems to lack.
    if not has_errors(problems):
        problems += [*rule_warnings(game, levels), *python_warnings(game, levels)]
    return game, levels, problems


def _examine_level(path: Path, game_name: str | None) -> tuple[Game, list[Level], list[Problem]]:
    game = game_for_level(path, game_name)
    levels, problems = game.examine(path)
    return game, levels, problems if game_name else naming_the_guess(problems, game, path)


def _as_problem(error: Exception, file: str) -> Problem:
    """An exception from a running game, so that the other files are still checked."""
    spot, message = locate(error)
    return Problem(spot or Spot(file), printable(message), code="python-error")


def _check_one(file: str, game_name: str | None, as_json: bool) -> dict[str, Any]:
    sizes = []
    try:
        game, levels, problems = (
            _examine_game(file) if _is_game(file) else _examine_level(Path(file), game_name)
        )
        for level in levels if as_json else ():
            world = game.world(level, started=False)
            sizes.append({"width": level.width, "height": level.height, "counts": counts(world)})
    except LoadError as error:
        problems = error.problems
    except Exception as error:
        problems = [_as_problem(error, file)]
    problems = in_order(problems)
    if problems:
        click.echo(report(problems), err=True)
    if not as_json and not has_errors(problems):
        click.echo(printable(f"{file}: ok, {len(levels)} level{'s' * (len(levels) != 1)} for {game.name}"))
    return {
        "file": file,
        "ok": not has_errors(problems),
        "levels": sizes,
        "problems": [
            dict(zip(("file", "line", "column"), each.spot, strict=True))
            | {"severity": each.severity, "code": each.code, "message": each.message}
            for each in problems
        ],
    }
