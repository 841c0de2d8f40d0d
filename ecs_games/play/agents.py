"""A user's function as a player. It gives commands, so its game is recorded like a person's."""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, chdir, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from ecs_games.core.dice import Dice
from ecs_games.core.errors import GameError
from ecs_games.core.pack import Part
from ecs_games.loading.language.keys import check_command
from ecs_games.loading.problems import Spot, fault
from ecs_games.loading.python.importer import run_beside_game
from ecs_games.play.decisions import action_name, ticks_of
from ecs_games.play.playthrough import Playthrough

_FORM = "write def agent(play), and return an action such as play.legal_actions()[0]"


class _Chooser(Part):
    sort = "function"


class Agent:
    """Asks a function for an action at each decision, and gives the commands for each tick until the next."""

    def __init__(self, function: Callable[[Playthrough], Any], folder: Path | None = None) -> None:
        """`folder` is its current folder. If it changed the program's, an output might replace another file."""
        is_object = not inspect.isroutine(function) and inspect.isroutine(call := type(function).__call__)
        self._function, self._folder = function, folder or Path.cwd()
        self.timer: Callable[[], AbstractContextManager[object]] = nullcontext
        """Each call of the function is made inside one of these."""
        self._chooser = _Chooser(getattr(function, "__name__", "agent"), call if is_object else function)
        self._ticks: Iterator[tuple[str, ...]] = iter(())
        self._expected: tuple[object, int] | None = None

    def commands(self, play: Playthrough) -> tuple[str, ...]:
        """For the tick that is about to be played."""
        if play.between_levels:
            play.next_level()
        # After a rewind, or on a new level, the last decision no longer holds.
        commands = next(self._ticks, None) if self._expected == (play.world, play.world.tick) else None
        if commands is None and not play.world.schedule.frozen:
            self._ticks = ticks_of(play, self._decide(play))
            commands = next(self._ticks)
        self._expected = play.world, play.world.tick + 1
        return commands or ()

    def _decide(self, play: Playthrough) -> str:
        # It gets a clone, so that nothing which it tries out can touch the game.
        twin = _with_own_dice(play)
        play.marks = twin.marks = {}
        try:
            with self.timer(), chdir(self._folder):
                answer = self._function(twin)
        except (SystemExit, StopIteration) as error:
            # Either would end the run silently.
            what = "the agent called exit" if isinstance(error, SystemExit) else "next() found nothing"
            raise GameError(f"{what}; return an action, or None").with_traceback(error.__traceback__) from None
        try:
            if action := action_name(answer):
                check_command(action, play.actions)
        except (TypeError, ValueError):
            known = ", ".join(f'"{each}"' for each in play.actions)
            raise self._chooser.wrong_result(
                answer, f'one of {known}, a click such as "@3,4", or None'
            ) from None
        return action


def _with_own_dice(play: Playthrough) -> Playthrough:
    """A clone with other random numbers, so that an agent cannot foresee the game's. The seed decides them."""
    twin, journey = play.clone(), play.journey
    dice = Dice(
        int.from_bytes(hashlib.blake2b(f"{play.seed} {play.world.tick}".encode(), digest_size=8).digest())
    )
    twin.seed, twin.world.random.state = dice.below(2**63), dice.below(2**64)
    # Each remembered level has its own random state, which it goes on with when the players return.
    remembered = {number: replace(each, dice=dice.below(2**64)) for number, each in journey.remembered.items()}
    entry = journey.entry and replace(journey.entry, dice=dice.below(2**64))
    twin.journey = replace(journey, remembered=remembered, entry=entry)
    return twin


def load_agent(path: Path) -> Agent:
    """The function that the file calls `agent`, or else its only one."""
    if path.suffix.lower() != ".py":
        raise fault(Spot(str(path)), f"an agent is a Python file, whose name ends in .py; {_FORM}")
    with chdir(Path.cwd()):
        module, folder = run_beside_game(path), Path.cwd()
    own = {
        name: thing
        for name, thing in vars(module).items()
        if inspect.isfunction(thing) and thing.__module__ == module.__name__ and not name.startswith("_")
    }
    function = vars(module).get("agent", next(iter(own.values())) if len(own) == 1 else None)
    if not callable(function) or isinstance(function, type):
        found = (
            f"none of {', '.join(own)} is called agent" if len(own) > 1 else "this file has no agent function"
        )
        raise fault(Spot(str(path)), f"{found}; {_FORM}")
    spot = Spot(str(path), function.__code__.co_firstlineno if inspect.isfunction(function) else 1)
    if inspect.isgeneratorfunction(function) or inspect.iscoroutinefunction(function):
        raise fault(spot, f"an agent is a plain function, with no yield or async; {_FORM}")
    try:
        inspect.signature(function).bind("play")
    except TypeError:
        raise fault(spot, f"this agent has the wrong parameters; {_FORM}") from None
    return Agent(function, folder)
