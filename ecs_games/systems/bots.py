"""Bots press what a person would, and are not systems.

So their games are recorded and replayed as any other.
"""

from collections.abc import Callable, Iterable

from ecs_games.core.hooks import Hook
from ecs_games.core.world import World


class Bot(Hook):
    sort = "bot"


def bot(component: type, /) -> Callable[[Callable[[World], Iterable[str]]], Bot]:
    """Make a function of the world give the next tick's commands, in games with a kind that has this
    component."""
    if not isinstance(component, type):
        raise TypeError("@bot takes the component that it plays for, as in @bot(Player)")

    def declare(function: Callable[[World], Iterable[str]]) -> Bot:
        made = Bot(function.__name__, function, component)
        made.check_call("world")
        return made

    return declare
