"""Bots: functions that play a game by pressing keys.

They are not systems, so their games are recorded and replayed like a person's.
"""

from collections.abc import Callable, Container, Iterable
from contextlib import nullcontext

from ecs_games.core.checks.read_only import read_only
from ecs_games.core.hooks import Hook
from ecs_games.core.world import World


class Bot(Hook):
    """`(world)` gives the next tick's commands."""

    sort = "bot"

    def commands(self, world: World, known: Container[str]) -> list[str]:
        # A bot may be a generator, which runs only when it is listed, so the listing is guarded too.
        with read_only(world, self), nullcontext() if self.built_in else world:
            result = self.function(world) or ()
            commands = (
                list(result) if isinstance(result, Iterable) and not isinstance(result, str) else [result]
            )
        if self.built_in:
            # A built-in bot may press actions that this game does not have.
            return [command for command in commands if command in known]
        for command in commands:
            if not (isinstance(command, str) and (command in known or command.startswith(("@", "=")))):
                raise self.wrong_result(
                    command, f"a list of this game's actions: {', '.join(world.schedule.actions)}"
                )
        return commands


def bot(component: type, /) -> Callable[[Callable[[World], Iterable[str]]], Bot]:
    """Declare a bot: a function that takes the world and returns the next tick's commands.

    It plays while any entity has this component.
    """
    if not isinstance(component, type):
        raise TypeError("@bot takes the component that it plays for, as in @bot(Player)")
    return Bot.on(component)
