"""The part of a Playthrough that the modules below it use. Importing the class itself would make a circle."""

from contextlib import AbstractContextManager
from typing import Protocol

from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.play.controls_read import ControlsRead
from ecs_games.play.journey import Journey


class PlayState(Protocol):
    game: Game
    levels: list[Level]
    number: int
    world: World
    journey: Journey
    controls_read: ControlsRead

    @property
    def actions(self) -> list[str]: ...

    def clone(self) -> "PlayState": ...

    def step(self, *commands: str) -> None: ...

    def trying(self, action: None) -> AbstractContextManager[object]: ...
