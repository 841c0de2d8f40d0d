"""`run --seeds`: an agent plays a game for each seed, and its results are printed as a table.

The games are played in another process, which is the only sure way to stop an agent that never answers.
"""

import itertools
import json
import multiprocessing
import os
import re
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import fmean

import click
from click.core import ParameterSource

from ecs_games.cli.progress import with_progress
from ecs_games.loading.problems import printable
from ecs_games.play.agents import load_agent
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.scripts import against_opponent, by_bot
from ecs_games.shell.crash import describe_error
from ecs_games.shell.watched_game import WatchedGame

_MOST_SEEDS = 10_000
_POLL_SECONDS = 0.1
# A worker that is only a little late reports that itself, which is quicker than starting another.
_GRACE_SECONDS = 0.2
# An agent's file may import large libraries, so loading it has a limit of its own.
_LOADING_SECONDS = 30
_FOR_ONE_GAME = ("script", "moves", "record", "png", "gif", "trace", "line")


@dataclass(frozen=True)
class Task:
    open_game: Callable[[], WatchedGame]
    agent: Path | None
    """None is the game's bot."""
    ticks: int | None
    time_limit: float | None


@dataclass(frozen=True)
class Result:
    seed: int
    status: str
    score: int
    level: int
    tick: int
    error: str | None = None
    """Why the agent lost the game, if not by its rules."""


class _SharedStatus:
    """The game's score, level and tick, and the agent's deadline, in memory that both processes share."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._numbers, self._deadline = context.RawArray("d", 3), context.RawValue("d")

    def update(self, score: int, level: int, tick: int) -> None:
        self._numbers[:] = score, level, tick

    def forfeit(self, seed: int, error: str) -> Result:
        score, level, tick = map(int, self._numbers)
        return Result(seed, "lost", score, level, tick, error)

    @property
    def is_overdue(self) -> bool:
        return bool(0 < self._deadline.value < time.monotonic() - _GRACE_SECONDS)

    @contextmanager
    def limited_to(self, seconds: float | None) -> Iterator[None]:
        self._deadline.value = deadline = time.monotonic() + seconds if seconds else 0
        try:
            yield
        finally:
            self._deadline.value = 0
        if 0 < deadline < time.monotonic():
            raise _TooSlowError


class _TooSlowError(Exception):
    pass


def mark(task: Task, seeds: str | None, only_seed: int, as_json: bool) -> None:
    _check_options(task, seeds)
    wanted = [only_seed] if seeds is None else _parse_seeds(seeds)
    with closing(_results(task, wanted)) as playing:
        results = list(with_progress(playing, "Playing", len(wanted)))
    mean, won = fmean(each.score for each in results), sum(each.status == "won" for each in results)
    if as_json:
        games = list(map(asdict, results))
        click.echo(json.dumps({"games": games, "mean_score": mean, "share_won": won / len(results)}))
        return
    rows = [("Seed", "Result", "Score", "Level", "Ticks")]
    rows += [
        (str(each.seed), each.status, f"{each.score:,}", str(each.level), f"{each.tick:,}") for each in results
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, error in zip(rows, (None, *(each.error for each in results)), strict=True):
        click.echo("  ".join([*map(str.rjust, row, widths), printable(error or "")]).rstrip())
    click.echo(f"Mean score {mean:,.1f}. Won {won} of {len(results)} ({won / len(results):.0%}).")


def _check_options(task: Task, seeds: str | None) -> None:
    context = click.get_current_context()
    given = {
        name for name in context.params if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
    if task.agent is None and (task.time_limit is not None or "bot" not in given):
        raise click.UsageError("--seeds and --time-limit are for marking an agent; add --agent FILE")
    if task.time_limit is not None and not task.time_limit > 0:
        raise click.BadParameter("give a number of seconds above 0, such as 0.5", param_hint="--time-limit")
    if seeds is not None and "seed" in given:
        raise click.UsageError("give only one of --seed and --seeds")
    for option in context.command.params:
        if option.name in given and option.name in _FOR_ONE_GAME:
            raise click.UsageError(f"{option.opts[0]} is for one game; leave out --seeds and --time-limit")


def _parse_seeds(text: str) -> list[int]:
    """`1-20`, `7` or `1,3,10-12`."""
    seeds: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:-\s*([0-9]{1,18})\s*)?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span:
            raise click.BadParameter(
                "write a range such as 1-20, or a list such as 1,5,9", param_hint="--seeds"
            )
        if len(seeds) + len(span) > _MOST_SEEDS:
            raise click.BadParameter(f"these are over {_MOST_SEEDS:,} seeds; use fewer", param_hint="--seeds")
        seeds += span
    return list(dict.fromkeys(seeds))


def _results(task: Task, seeds: list[int]) -> Generator[Result, None, None]:
    """One worker plays them all, unless it has to be stopped. Then another goes on from the next seed."""
    context, waiting = multiprocessing.get_context("spawn"), seeds.copy()
    while waiting:
        status, (inbox, outbox) = _SharedStatus(), context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(task, waiting, status, outbox))
        worker.start()
        outbox.close()
        try:
            while waiting:
                yield _receive(inbox, status)
                del waiting[0]
        except (_TooSlowError, EOFError) as error:
            why = "the agent ended its process" if isinstance(error, EOFError) else _too_slow(task)
            yield status.forfeit(waiting.pop(0), why)
        finally:
            worker.kill()
            worker.join()
            inbox.close()


def _receive(inbox: Connection, status: _SharedStatus) -> Result:
    # A result that is on its way comes first, since the next game may already be the one that is overdue.
    while not inbox.poll(_POLL_SECONDS):
        if status.is_overdue and not inbox.poll():
            raise _TooSlowError
    if isinstance(message := inbox.recv(), Result):
        return message
    click.echo(message, err=True)
    raise click.exceptions.Exit(1)


def _work(task: Task, seeds: list[int], status: _SharedStatus, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What an agent prints is kept out of the table.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    watched = task.open_game()
    for seed in seeds:
        try:
            outbox.send(_play(task, Playthrough(watched.game, watched.levels, seed=seed), status))
        except Exception as error:
            # The game or the agent's file cannot even be started, so there is nothing to mark.
            outbox.send("\n".join(describe_error(error)))
            return


def _play(task: Task, play: Playthrough, status: _SharedStatus) -> Result:
    """The agent's file is run again for each game, so that it remembers nothing of the last."""
    status.update(play.score, play.world.variables["level"], 0)
    own = by_bot(play)
    if task.agent:
        with status.limited_to(task.time_limit and max(task.time_limit, _LOADING_SECONDS)):
            agent = load_agent(task.agent)
        agent.timer = partial(status.limited_to, task.time_limit)
        own = map(agent.commands, itertools.repeat(play))
    try:
        for commands in itertools.islice(against_opponent(play, own), task.ticks):
            play.step(*commands)
            if play.between_levels:
                play.next_level()
            status.update(play.score, play.world.variables["level"], play.world.tick)
            if play.status != "playing":
                break
    except _TooSlowError:
        return status.forfeit(play.seed, _too_slow(task))
    except Exception as error:
        return status.forfeit(play.seed, describe_error(error)[0])
    return Result(play.seed, play.status, play.score, play.world.variables["level"], play.world.tick)


def _too_slow(task: Task) -> str:
    return f"a decision took over {task.time_limit:g} s"
