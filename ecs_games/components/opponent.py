"""The computer as a player of a turn-based game, and as its solver."""

from typing import Annotated

from ecs_games.components.declare import resource
from ecs_games.components.values import Between, ComponentName, Selector, State, VariableName


@resource(frozen=True, cosmetic=True)
class Opponent:
    """Has the computer take some of the turns. It looks ahead by the game's own rules."""

    when: State
    """The condition under which it is the computer's turn."""
    value: State
    """An expression for how good a position is for the computer, whether or not the game has ended there."""
    depth: Annotated[int, Between(1, 20)] = 2
    """How many moves it looks ahead, counting both sides'."""
    clicks: Selector | None = None
    """It tries only clicks on these, for both sides. By default it tries all that a player could do."""


@resource(frozen=True, cosmetic=True)
class SearchIgnores:
    """State that does not affect play, though the game's Python could read it.

    The solver treats two positions that differ only in these as the same, so a wrong entry can make it miss a
    solution.
    """

    tick: bool = False
    """How many turns have passed, and the words that have been shown."""
    ids: bool = False
    """The numbers of the entities. Which is older than which still counts."""
    variables: tuple[VariableName, ...] = ()
    """Variables that only keep a tally, and never affect play."""
    components: tuple[ComponentName, ...] = ()
    """Components that only affect drawing, such as `look`."""
