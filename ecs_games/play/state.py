"""What the helpers of a playthrough may read of it. They take this, so that none imports `Playthrough`."""

from typing import Protocol

from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.play.journey import Journey


class PlayState(Protocol):
    game: Game
    levels: list[Level]
    number: int
    world: World
    journey: Journey

    @property
    def actions(self) -> list[str]: ...
