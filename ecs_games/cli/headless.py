"""`run`: play with no display."""

import itertools
import json
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import click

from ecs_games.cli import options, output_types
from ecs_games.cli.opening import level_file, open_game
from ecs_games.cli.outputs import check_outputs
from ecs_games.cli.progress import with_progress
from ecs_games.components import COMPASS, Player
from ecs_games.loading.problems import printable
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
Commands = tuple[str, ...]


@click.command(cls=options.GameCommand, epilog=options.GAME_HELP)
@click.argument("game")
@options.level
@options.endless
@options.index
@options.seed
@click.option(
    "--ticks",
    type=options.WholeNumber(least=0),
    help=f"Stop after N ticks. By default a bot or an agent gets {_DEFAULT_BOT_TICKS:,}, a real-time game "
    f"runs on for {_DEFAULT_TICKS} after its --input, and any other run stops with its last move.",
)
@click.option(
    "--input",
    "script",
    metavar="SCRIPT",
    help='Commands, each as TICK:COMMAND. "0:up 30:+right 50:-right" taps, holds and releases. '
    '"0:@3,4 1:@3,4,right 2:@3,4>4,4" clicks, right-clicks and drags.',
)
@click.option("--moves", metavar="LURD", help='Moves left, up, right and down, with counts, as in "3r2(dl)u".')
@options.bot
@options.agent
@click.option("--seeds", metavar="1-20", help="Let the agent or bot play each seed, and print a table.")
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="The agent loses a game in which one decision takes longer. This prints a table too.",
)
@click.option("--trace", is_flag=True, help="Each time that a rule is triggered, say if it fired, or why not.")
@click.option("--line", metavar="[FILE:]N", help="Trace only the rule on this line.")
@options.record
@click.option("--png", type=options.PATH, metavar="FILE", help="Save a picture of the end.")
@click.option(
    "--gif", type=options.PATH, metavar="FILE", help="Save an animation of up to the last 30 seconds."
)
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
    level = level_file(game, level, endless)
    watched = open_game(game, level, index, needs_bot=bot)
    if ticks is None and (bot or agent):
        ticks = _DEFAULT_BOT_TICKS
    if seeds is not None or time_limit is not None:
        from ecs_games.cli.marking import Task, mark

        mark(Task(partial(WatchedGame, game, level, index), agent, ticks, time_limit), seeds, seed, as_json)
        return
    outputs = (record, output_types.REPLAY), (png, output_types.PNG), (gif, output_types.GIF)
    check_outputs(*outputs, force=force, reading=[agent, watched.game, *watched.levels])
    tracing = None
    if trace or line is not None:
        from ecs_games.cli.tracing import TracedRun

        tracing = TracedRun(watched.levels, line)
    play = Playthrough(watched.game, watched.levels, seed=seed, trace=tracing and tracing.trace)
    play.digests = {} if record else None
    if bot or agent:
        commands = against_opponent(play, _by_agent(play, agent) if agent else by_bot(play))
    elif moves is not None:
        commands = _by_moves(play, moves, ticks)
    else:
        commands = _by_script(play, script or "", ticks)
    recorder = None
    if gif:
        from ecs_games.frontends.image.gif import GifRecorder

        recorder = GifRecorder(play)
    try:
        for each in with_progress(itertools.islice(commands, ticks), "Playing", ticks):
            play.step(*each)
            if recorder:
                recorder.after_tick()
            if play.between_levels:
                play.next_level()
            elif play.status != "playing":
                break
    except Exception as error:
        if tracing:
            tracing.print(err=as_json)
        click.echo("\n".join(describe_crash(error, play, record)), err=True)
        raise click.exceptions.Exit(1) from None
    if as_json:
        click.echo(json.dumps(summary(play) | (tracing.as_data() if tracing else {})))
    else:
        if tracing:
            tracing.print()
        _print_result(play)
    if record:
        save_replay(play, record)
    if png:
        from ecs_games.frontends.image.still import png_of

        write_file(png, png_of(Screen(draw_frame(play.world), play.title)))
    if gif and recorder:
        write_file(gif, recorder.finish(lambda screens: with_progress(screens, "Drawing", len(screens))))


def _by_moves(play: Playthrough, text: str, ticks: int | None) -> Iterator[Commands]:
    try:
        moves = by_moves(play, parse_moves(text))
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--moves") from None
    _warn_if_nobody_moves(play)
    return against_opponent(play, itertools.chain(moves, itertools.repeat(())) if ticks else moves)


def _by_script(play: Playthrough, text: str, ticks: int | None) -> Iterator[Commands]:
    try:
        script = parse_script(text, play.actions)
    except ValueError as error:
        raise click.BadParameter(printable(str(error)), param_hint="--input") from None
    if any(command.lstrip("+-") in COMPASS for commands in script.values() for command in commands):
        _warn_if_nobody_moves(play)
    board = play.world.board
    if (stray := next(off_the_board(script, board), None)) and inputs_of(play).pointer:
        last = f"{board.width - 1},{board.height - 1}"
        click.echo(f"warning: {stray} is off the first level's board, whose cells are 0,0 to {last}", err=True)
    if ticks is None and play.game.settings.clock == "turn":
        # Turns do not pass by themselves, so the game stops with its script.
        ticks = max(script, default=-1) + 1
    elif ticks is None:
        ticks = max(script, default=0) + _DEFAULT_TICKS
    commands = itertools.islice(by_script(play, script), ticks)
    if opponent_in(play) is None:
        return commands
    # The script may make the computer's moves too, as a solution does.
    played = (each or opponent_commands(play) for each in commands)
    return itertools.chain(played, against_opponent(play, iter(())))


def _warn_if_nobody_moves(play: Playthrough) -> None:
    """It is no error, since a game's Python may make a player, or begin to read the arrows, later on."""
    if not play.world.count(Player) and not inputs_of(play).arrows:
        remedy = "give the hero Player(), or in game.toml player = true"
        click.echo(f"warning: there is nobody to move, since this game has no player; {remedy}", err=True)


def _by_agent(play: Playthrough, file: Path) -> Iterator[Commands]:
    """What the agent prints goes to stderr, so that stdout holds only the result."""
    with redirect_stdout(sys.stderr):
        agent = load_agent(file)

    def commands() -> Iterator[Commands]:
        while True:
            with redirect_stdout(sys.stderr):
                each = agent.commands(play)
            yield each

    return commands()


def _print_result(play: Playthrough) -> None:
    state = summary(play)
    click.echo("\n".join(row.rstrip() for row in state["board"]))
    numbers = ", ".join(f"{name} {value}" for name, value in state["variables"].items())
    click.echo(f"{state['status']} at tick {state['tick']}: {numbers}")
    if state["words"]:
        click.echo(printable(state["words"]))
    for line in "\n".join(pages_of(play.world)).splitlines():
        click.echo(f"> {printable(line)}")
