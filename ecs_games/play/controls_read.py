"""Which of the controls a game's own Python reads. A system does not declare them, so it is watched."""

from dataclasses import dataclass
from typing import Any

from ecs_games.components import Controls
from ecs_games.core.world import World


@dataclass
class ControlsRead:
    """A playthrough shares one with its clones."""

    is_watched: bool = False
    fields: frozenset[str] = frozenset()
    """The fields of Controls that have been read so far."""

    def step(self, world: World, commands: tuple[str, ...]) -> None:
        """Play one tick, and note what is read in it."""
        watched, read = world.cache.get(_watched_class)
        controls = world.controls
        controls.__class__ = watched
        try:
            world.step(*commands)
        finally:
            controls.__class__ = world.controls.__class__ = Controls
            self.fields |= read


def _watched_class(world: World) -> tuple[type[Controls], set[str]]:
    """A subclass stands in for the length of a tick, so that games with no Python pay nothing for this."""
    esper, read = world.entities.esper, set[str]()

    class WatchedControls(Controls):
        __slots__ = ()

        def __getattribute__(self, name: str) -> Any:
            if esper.recording:
                read.add(name)
            return object.__getattribute__(self, name)

    return WatchedControls, read
