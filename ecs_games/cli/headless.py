"""`run`: play with no display."""

import itertools
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from ecs_games.cli import options, sorts
from ecs_games.cli.outputs import check_outputs
from ecs_games.loading.loader import load_game
from ecs_games.loading.problems import printable, report
from ecs_games.play.agents import load_agent
from ecs_games.play.filesystem import write_file
from ecs_games.play.inputs import inputs_of
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.replay import save_replay
from ecs_games.play.scripts import (
    against_opponent,
    by_bot,
    by_moves,
    by_script,
    off_the_board,
    parse_moves,
    parse_script,
)
from ecs_games.play.search.opponent import opponent_commands, opponent_in
from ecs_games.play.summary import summary
from ecs_games.scene.frame import draw_frame
from ecs_games.scene.hud.dialogue import pages_of
from ecs_games.shell.crash import describe_crash
from ecs_games.shell.screen import Screen
from ecs_games.shell.watched_game import WatchedGame

_DEFAULT_TICKS, _DEFAULT_BOT_TICKS = 600, 100_000
_LONG_WORK = 100
T = TypeVar("T")
Commands = tuple[str, ...]


@click.command()
@click.argument("game")
@options.level
@options.endless
@options.index
@click.option("--seed", type=int, default=0, help="The seed of the random numbers. The default is 0.")
@click.option(
    "--ticks",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Stop after N ticks. By default {_DEFAULT_TICKS} after the last input, "
    f"or {_DEFAULT_BOT_TICKS:,} for a bot or an agent.",
)
@click.option(
    "--input",
    "script",
    metavar="SCRIPT",
    help='Taps, holds and releases: "0:up 30:+right 50:-right". '
    'Clicks and drags: "0:@3,4 1:@3,4,right 2:@3,4>4,4".',
)
@click.option("--moves", metavar="LURD", help='Moves, such as "3r2(dl)U".')
@options.bot
@options.agent
@click.option(
    "--seeds", metavar="1-20", help="Let the agent or bot play each of these seeds, and print a table."
)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0, min_open=True),
    metavar="SECONDS",
    help="The agent loses a game in which one decision takes longer. This prints a table too.",
)
@click.option("--trace", is_flag=True, help="Say whether each rule fired when its trigger came, and why not.")
@click.option("--line", metavar="[FILE:]N", help="Trace only the rule on this line.")
@options.record
@click.option("--png", type=options.FILE, help="Save a picture of the end.")
@click.option("--gif", type=options.FILE, help="Save an animation of the run, or of its last 30 seconds.")
@options.force
@options.as_json
def run(
    game: str,
    level: Path | None,
    endless: bool,
    index: int | None,
    seed: int,
    ticks: int | None,
    script: str | None,
    moves: str | None,
    bot: bool,
    agent: Path | None,
    seeds: str | None,
    time_limit: float | None,
    trace: bool,
    line: str | None,
    record: Path | None,
    png: Path | None,
    gif: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play GAME with no display, and print how it ends."""
    if (script is not None) + (moves is not None) + bot + (agent is not None) > 1:
        raise click.UsageError("give only one of --input, --moves, --bot and --agent")
    watched = watch(game, level, index, endless)
    if watched.problems:
        click.echo(report(watched.problems), err=True)
    if seeds is not None or time_limit:
        from ecs_games.cli.marking import Task, mark

        most = _DEFAULT_BOT_TICKS if ticks is None else ticks
        if bot:
            require_bot(Playthrough(watched.game, watched.levels))
        mark(Task(partial(watch, game, level, index, endless), agent, most, time_limit), seeds, seed, as_json)
        return
    outputs = (record, sorts.REPLAY), (png, sorts.PNG), (gif, sorts.GIF)
    check_outputs(*outputs, force=force, reading=[agent, watched.game, *watched.levels])
    tracing = None
    if trace or line is not None:
        from ecs_games.cli.tracing import TracedRun

        tracing = TracedRun(watched.levels, line)
    play = Playthrough(watched.game, watched.levels, seed=seed, trace=tracing and tracing.trace)
    play.digests = {} if record else None
    commands, ticks = _commands(play, ticks, script, moves, bot, agent)
    film = None
    if gif:
        from ecs_games.frontends.image.gif import GifRecorder

        film = GifRecorder(play)
    try:
        for each in _with_progress(itertools.islice(commands, ticks), "Playing", ticks):
            play.step(*each)
            if film:
                film.after_tick()
            if play.between_levels:
                play.next_level()
            elif play.status != "playing":
                break
    except Exception as error:
        if tracing:
            tracing.print(err=as_json)
        click.echo("\n".join(describe_crash(error, play, record)), err=True)
        raise click.exceptions.Exit(1) from None
    if tracing and not as_json:
        tracing.print()
    print_result(play, as_json, tracing.as_data() if tracing and as_json else None)
    if record:
        save_replay(play, record)
    if png:
        from ecs_games.frontends.image.still import png_of

        write_file(png, png_of(Screen(draw_frame(play.world), play.title)))
    if gif and film:
        write_file(gif, film.finish(lambda screens: _with_progress(screens, "Drawing", len(screens))))


def watch(game: str, level: Path | None, index: int | None, endless: bool) -> WatchedGame:
    if endless and level:
        raise click.UsageError("give only one of --level and --endless")
    if endless and not (level := load_game(game).endless):
        raise click.UsageError(printable(f"{game} has no endless mode; a game file names one with `endless`"))
    return WatchedGame(game, level, index)


def require_bot(play: Playthrough) -> None:
    if not play.has_bot:
        raise click.UsageError(f"{play.game.name} has no bot; give its player a component such as forager")


def _commands(
    play: Playthrough, ticks: int | None, script: str | None, moves: str | None, bot: bool, agent: Path | None
) -> tuple[Iterator[Commands], int | None]:
    if bot:
        require_bot(play)
    if bot or agent:
        own = _by_agent(play, agent) if agent else by_bot(play)
        return against_opponent(play, own), _DEFAULT_BOT_TICKS if ticks is None else ticks
    try:
        if moves is not None:
            return against_opponent(
                play, itertools.chain(by_moves(play, parse_moves(moves)), itertools.repeat(()) if ticks else ())
            ), ticks
        timed = parse_script(script or "", play.actions)
    except ValueError as error:
        raise click.BadParameter(
            printable(str(error)), param_hint="--input" if moves is None else "--moves"
        ) from None
    board = play.world.board
    if (stray := next(off_the_board(timed, board), None)) and inputs_of(play).pointer:
        last = f"{board.width - 1},{board.height - 1}"
        click.echo(f"warning: {stray} is off the first level's board, whose cells are 0,0 to {last}", err=True)
    # Turns do not pass by themselves, so a turn-based game stops with its script.
    after = 1 if play.game.settings.clock == "turn" else _DEFAULT_TICKS
    end = max(timed, default=-(after == 1)) + after if ticks is None else ticks
    if opponent_in(play) is None:
        return by_script(play, timed), end
    # The script may make the computer's moves too, as a solution does.
    played = (each or opponent_commands(play) for each in itertools.islice(by_script(play, timed), end))
    return itertools.chain(played, against_opponent(play, iter(()))), ticks


def _by_agent(play: Playthrough, file: Path) -> Iterator[Commands]:
    """What it prints is kept out of the result."""
    with redirect_stdout(sys.stderr):
        agent = load_agent(file)

    def commands() -> Iterator[Commands]:
        while True:
            with redirect_stdout(sys.stderr):
                each = agent.commands(play)
            yield each

    return commands()


def _with_progress(work: Iterable[T], doing: str, total: int | None) -> Iterable[T]:
    if not sys.stderr.isatty() or (total or 0) < _LONG_WORK:
        return work
    from rich.console import Console
    from rich.progress import track

    return track(work, doing, total, console=Console(stderr=True), transient=True)


def print_result(play: Playthrough, as_json: bool, more: dict[str, Any] | None = None) -> None:
    state = summary(play)
    if as_json:
        click.echo(json.dumps(state | (more or {})))
        return
    click.echo("\n".join(row.rstrip() for row in state["board"]))
    numbers = ", ".join(f"{name} {value}" for name, value in state["variables"].items())
    click.echo(f"{state['status']} at tick {state['tick']}: {numbers}")
    if state["words"]:
        click.echo(printable(state["words"]))
    for line in "\n".join(pages_of(play.world)).splitlines():
        click.echo(f"> {printable(line)}")
