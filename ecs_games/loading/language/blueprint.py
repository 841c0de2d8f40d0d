"""A Blueprint: all that a level's world is built from, apart from its picture."""

from dataclasses import dataclass
from typing import TypeVar

from ecs_games.components import Kind
from ecs_games.core.pack import Pack
from ecs_games.core.schedule.system import System
from ecs_games.loading.language.keys import Bindings
from ecs_games.loading.language.kinds import KindMaker
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.language.settings import Settings
from ecs_games.rules.rulebook import Rulebook

R = TypeVar("R")


@dataclass(frozen=True)
class Blueprint:
    settings: Settings
    kinds: dict[str, Kind]
    legend: Legend
    resources: tuple[object, ...]
    component_types: dict[str, type]
    systems: tuple[System, ...]
    bindings: Bindings
    pack: Pack
    maker: KindMaker
    """For a kind with some of its fields changed."""

    def find(self, resource_type: type[R]) -> R | None:
        """The resource of this type that a level begins with, if it has one."""
        return next((each for each in self.resources if isinstance(each, resource_type)), None)

    @property
    def rulebook(self) -> Rulebook:
        return self.find(Rulebook) or Rulebook()
