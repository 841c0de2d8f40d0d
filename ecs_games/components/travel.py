"""What joins one level to another."""

from dataclasses import dataclass

from ecs_games.components.declare import component, resource
from ecs_games.components.values import ArrivalOrComponent, LevelName


@component(frozen=True)
class Leads:
    """Makes it a door to another level, for the effects `go other` and `go here`."""

    to: LevelName
    """The level: its file's name with no ending, its title, `next` or `previous`."""
    at: ArrivalOrComponent = ""
    """The place there. By default, the door that leads back, or else where that level's player stands."""


@resource(frozen=True)
class Neighbors:
    """The levels beyond this one's edges.

    A player who walks off an edge enters that level at the opposite edge, in the same row or column.
    """

    up: LevelName = ""
    """The level above."""
    left: LevelName = ""
    """The level to the left."""
    down: LevelName = ""
    """The level below."""
    right: LevelName = ""
    """The level to the right."""


@dataclass(frozen=True, slots=True)
class OnThreshold:
    """It has come from another level and has not moved since, so what it stands on does not send it back."""


@resource(cosmetic=True)
class Course:
    """A world has this where several levels are played in turn, so that changing `level` goes to another."""

    last: int | None = None
    """None where they loop."""
    asked_for: int | None = None
