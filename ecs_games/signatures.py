"""The type of `@system`, as a game sees it. The scheduler lies below World and Canvas, and cannot name them."""

from collections.abc import Callable, Iterable
from typing import Literal, Protocol, TypedDict, Unpack, overload

from ecs_games.core.schedule.system import Named, Phase, System
from ecs_games.core.world import World
from ecs_games.scene.canvas import Canvas

Update = Callable[[World], None]
Draw = Callable[[World, Canvas], None]


class _When(TypedDict, total=False):
    needs: type | None
    on: type | tuple[type, ...]
    while_frozen: bool
    last: bool
    each_cell: bool


class _WhenAndWhere(_When, total=False):
    before: Named | Iterable[Named]
    after: Named | Iterable[Named]
    replaces: Named | None


class SystemDecorator(Protocol):
    @overload
    def __call__(self, function: Update, /) -> System:
        """Make a function of the world a system, which runs in each tick, in Phase.RULES."""

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self, phase: Literal[Phase.RENDER], **options: Unpack[_WhenAndWhere]
    ) -> Callable[[Draw], System]:
        """Make a function of the world and a canvas a system that draws, once for each frame."""

    @overload
    def __call__(  # type: ignore[overload-overlap]
        self,
        phase: Literal[Phase.START, Phase.INPUT, Phase.THINK, Phase.MOVE, Phase.COLLIDE, Phase.RULES],
        **options: Unpack[_WhenAndWhere],
    ) -> Callable[[Update], System]:
        """Make a function of the world a system, which runs in this phase."""

    @overload
    def __call__(self, phase: None = None, **options: Unpack[_When]) -> Callable[[Update], System]:
        """Make a function of the world a system, which runs in each tick, in Phase.RULES."""

    @overload
    def __call__(
        self, phase: Phase | None = None, **options: Unpack[_WhenAndWhere]
    ) -> Callable[[Update | Draw], System]:
        """Make a function a system, in the phase of the one that it names."""
