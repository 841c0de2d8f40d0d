"""Words for the player to read, and bars."""

from ecs_games.components.declare import component, resource
from ecs_games.components.values import Color, State

_ENTRIES_KEPT = 50


@component(frozen=True, cosmetic=True)
class Bar:
    """A bar over the entity, which shows how much there is of something."""

    value: int | State = 0
    """An expression, such as its field `hp`."""
    of: int | State = 10
    """The value at which it is full."""
    color: Color = "red"
    """The colour of what is filled."""
    always: bool = True
    """With `false`, an entity's bar is hidden while it is full."""


@resource(frozen=True, cosmetic=True)
class Dialogue:
    """What `tell` has said, and is waiting to be read."""

    texts: tuple[str, ...] = ()
    tick: int = 0


@resource(frozen=True, cosmetic=True)
class MessageLog:
    """What `log` has said, oldest first. All that is said in one tick is one entry."""

    entries: tuple[str, ...] = ()
    tick: int = -1

    def followed_by(self, *entries: str, tick: int = -1) -> "MessageLog":
        return MessageLog((*self.entries, *entries)[-_ENTRIES_KEPT:], tick)
