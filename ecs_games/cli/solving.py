"""`solve`: say whether a turn-based level can be won."""

import json
import sys
from pathlib import Path

import click

from ecs_games.cli import options
from ecs_games.loading.game import Game
from ecs_games.loading.problems import printable, report
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.solver import Budget, Solver, can_be_solved
from ecs_games.play.search.verdicts import progress_of, verdict_of
from ecs_games.shell.watched_game import WatchedGame

_USUAL = Budget()
_SLICE_SECONDS = 0.2
_OPAQUE = "This game's Python could read the tick, so each turn makes a new position. If it does not, add"


@click.command()
@click.argument("game")
@click.option("--level", type=options.FILE, help="Solve this level file in place of the game's own.")
@click.option("--index", type=click.IntRange(min=1), metavar="N", help="The Nth level. The default is 1.")
@click.option("--all", "every", is_flag=True, help="Every level, each with the whole budget.")
@click.option("--seed", type=int, default=0, help="The seed of the random numbers. The default is 0.")
@click.option(
    "--states",
    type=click.IntRange(min=1),
    default=_USUAL.states,
    metavar="N",
    help=f"Give up at N positions. The default is {_USUAL.states:,}.",
)
@click.option(
    "--megabytes",
    type=click.IntRange(min=1),
    default=_USUAL.megabytes,
    metavar="N",
    help=f"Give up when the search holds about N MB. The default is {_USUAL.megabytes}.",
)
@click.option(
    "--seconds",
    type=click.IntRange(min=1),
    default=_USUAL.seconds,
    metavar="N",
    help=f"Give up after N seconds of CPU time. The default is {_USUAL.seconds}.",
)
@options.as_json
def solve(
    game: str,
    level: Path | None,
    index: int | None,
    every: bool,
    seed: int,
    states: int,
    megabytes: int,
    seconds: int,
    as_json: bool,
) -> None:
    """Find a shortest solution to a level of GAME, or prove that there is none. GAME is played in turns."""
    if every and index:
        raise click.UsageError("give only one of --index and --all")
    watched = WatchedGame(game, level, index)
    if watched.problems:
        click.echo(report(watched.problems), err=True)
    count = len(watched.levels)
    for number in range(1, count + 1 if every else 2):
        play = Playthrough(watched.game, watched.levels, seed=seed, first=number)
        if not can_be_solved(play):
            raise click.UsageError(
                f'{printable(play.game.name)} is not played in turns; solve needs clock = "turn"'
            )
        name = f"Level {index or number}" + f" of {count}" * (count > 1)
        name = printable(name + f", {play.level.title}" * (play.level.title not in ("", str(index or number))))
        solver = Solver(play, Budget(states, megabytes, seconds))
        _work(solver, name)
        _print(solver, play.game, name, seed, as_json)


def _work(solver: Solver, name: str) -> None:
    if solver.work(_SLICE_SECONDS) or not sys.stderr.isatty():
        solver.work()
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(bar_width=16), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as progress:
        task = progress.add_task(name, total=1)
        while not solver.work(_SLICE_SECONDS):
            progress.update(task, description=progress_of(solver), completed=solver.used, refresh=True)


def _print(solver: Solver, game: Game, name: str, seed: int, as_json: bool) -> None:
    is_solved = solver.result == "solved"
    dice = f"This game throws dice, so that holds for seed {seed} only; try another with --seed."
    if as_json:
        answer = {"result": solver.result, "moves": solver.moves, "input": solver.script if is_solved else None}
        click.echo(json.dumps(answer | {"states": solver.states}))
    else:
        click.echo(f"{name}: {verdict_of(solver)}")
    if is_solved and solver.inputs and not as_json:
        click.echo(f"  --moves {solver.moves}" if solver.moves else f'  --input "{solver.script}"')
    if solver.spent:
        limit = getattr(solver.budget, solver.spent)
        click.echo(f"  The budget was --{solver.spent} {limit}; raise it to go on.", err=as_json)
        if solver.counts_turns:
            is_toml = game.path is not None and game.path.suffix.lower() != ".py"
            remedy = (
                "search_ignores = { tick = true } to the game"
                if is_toml
                else 'search_ignores={"tick": True} to Game(...)'
            )
            click.echo(f"  {_OPAQUE} {remedy}.", err=as_json)
    if solver.uses_dice:
        click.echo(f"  {dice}", err=as_json)
