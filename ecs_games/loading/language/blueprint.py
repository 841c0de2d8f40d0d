"""A Blueprint: all that a level's world is built from, apart from its picture."""

from dataclasses import dataclass

from ecs_games.components import Kind
from ecs_games.core.pack import Pack
from ecs_games.core.schedule.system import System
from ecs_games.loading.language.keys import Bindings
from ecs_games.loading.language.kinds import KindMaker
from ecs_games.loading.language.legend import Legend
from ecs_games.loading.language.settings import Settings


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
