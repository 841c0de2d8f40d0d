"""Components that move an entity, or stop one."""

from dataclasses import field
from typing import Annotated, Literal

from ecs_games.components.declare import component, state
from ecs_games.components.values import (
    DOWN,
    STILL,
    Amount,
    Between,
    Cell,
    Count,
    Direction,
    Footprint,
    Seconds,
    Selector,
    Speed,
)

# Progress across a cell is a whole number. This one has so many divisors that the usual speeds are exact.
CELL = 288_288_000

EdgeRule = Literal["block", "wrap", "bounce", "remove"]


@component
class Velocity:
    """Keeps an entity moving."""

    heading: Direction = STILL
    """The way it goes."""
    speed: Speed = 5.0
    """Cells a second. In a turn-based game, cells a turn, and at most 1."""
    motion: Literal["glide", "slide", "jump"] = "glide"
    """`glide` moves evenly, and is in the cell that holds its middle. The others step a whole cell
    at a time: `slide` is drawn sliding there, and `jump` is not."""
    progress: int = state(CELL // 2)
    wait: int = state(0)
    nudge: Direction | None = state(None)
    last: Direction = state(STILL)
    arrived: bool = state(True)
    sliding: bool = state(False)
    drift: Cell = state((0, 0))
    turned_at: int = state(0)

    def __post_init__(self) -> None:
        if not isinstance(self.heading, tuple | list):
            raise TypeError(f"a heading is a direction, not {self.heading!r}; write Velocity(RIGHT, speed=5)")
        if isinstance(self.heading, list):
            self.heading = tuple(self.heading)
        if self.motion != "glide" and self.progress == CELL // 2:
            self.progress = 0


@component(frozen=True)
class Collider:
    """The cells that an entity covers, and whether it is solid.

    An entity with no collider covers one cell, and is not solid.
    """

    body: Literal["solid", "sensor"] = "solid"
    """A `solid` blocks whatever moves. A `sensor` is only touched."""
    admits: tuple[Selector, ...] = ()
    """The entities that may pass through it although it is solid."""
    cells: Footprint = ((0, 0),)
    """Its footprint: offsets from its position, or rows such as `".#./###"`."""
    swaps: bool = True
    """Whether it touches an entity with which it swaps cells in one tick."""

    def __post_init__(self) -> None:
        if isinstance(self.admits, str | type):
            object.__setattr__(self, "admits", (self.admits,))


@component(frozen=True)
class Edge:
    """What the board's edge does to this entity, in place of the game's `edges`."""

    rule: EdgeRule = "block"
    """Stop it, wrap it to the opposite edge, turn it back or remove it."""


@component(frozen=True, requires=(Velocity,))
class Pace:
    """Sets the speed as the time for one step, which can depend on a variable."""

    seconds: Annotated[float, Between(0.001, 3600)] = 0.2
    """The time for one step."""
    change: float = 0.0
    """Added to that for each unit of the variable."""
    per: Amount = "score"
    """The variable, or a kind to count."""
    fastest: Seconds = 0.02
    """The shortest time that `change` can bring it to."""
    table: tuple[Annotated[float, Between(0.0003, 3600)], ...] = ()
    """Instead of `seconds` and `change`: the time when the variable is 1, 2 and so on.

    The last entry is used for all higher values.
    """


@component(frozen=True, requires=(Velocity,))
class Speeds:
    """Sets the speed by the state that the entity is in."""

    full: Speed = 10.0
    """Cells a second at 100%."""
    normal: Annotated[float, Between(0, 1000)] = 100.0
    """The percentage when nothing below applies."""
    when: dict[Selector, Annotated[float, Between(0, 1000)]] = field(default_factory=dict)
    """A percentage for each component or tag. The first that the entity has counts."""


@component
class Restless:
    """Keeps moving while the game is frozen."""


@component(frozen=True)
class Pushable:
    """Can be pushed by a `pusher`."""

    ways: tuple[Direction, ...] = ()
    """The directions in which it can be pushed. By default, any."""


@component(frozen=True, requires=(Velocity,))
class Pusher:
    """Pushes what is `pushable`."""

    strength: Count = 1
    """How many in a row it can push."""


@component(frozen=True)
class Carrier:
    """Carries the entities in its cell along with it, like a raft seen from above."""

    of: Selector = "player"
    """Which entities it carries."""


@component(frozen=True)
class Portal:
    """Sends whoever steps in to the next portal, unless a solid is there. A `shortest` route uses them."""

    to: Selector | None = None
    """Where it leads. By default, to the next of its own kind."""
    only: Selector | None = None
    """Which entities it takes. By default, all."""


@component(frozen=True)
class Falls:
    """Falls when nothing solid is under it."""

    speed: Speed = 8.0
    """Cells a second."""
    rolls_off: Selector | None = None
    """It rolls sideways off these, if the cell beside it and the one below that are not solid."""


@component
class Falling:
    """An entity that `falls` has this on its way down, and still has it when it `bumps` what stops it."""

    progress: int = state(0)
    under_way: bool = state(False)
    landed: bool = state(False)


@component(requires=(Velocity,))
class Formation:
    """Marches in step with the others. When one is about to be blocked, all shift and turn back."""

    shift: Direction = DOWN
    """The step that they take at each turn."""
    group: int = 0
    """Entities with the same number march together."""
    resume: Direction | None = state(None)


@component
class Attached:
    """Moves with another entity, and is removed when that one is."""

    to: Selector | int = "player"
    """What it attaches to: the nearest of these. In Python, this may be an entity."""
    offset: Cell | None = None
    """Its position relative to that entity's cell. By default, it keeps the offset that it starts with."""


@component(frozen=True, cosmetic=True)
class Ground:
    """Marks floor. It is drawn under everything else, and its cell counts as empty.

    A built-in ground shape brings this with it.
    """


@component(frozen=True)
class Ledge:
    """A one-way platform.

    It holds up what lands on it, and can be passed from any other side. Pressing Down drops through it.
    """


@component(frozen=True)
class Ladder:
    """Can be climbed with up and down, and its top stood on."""

    haste: Annotated[float, Between(0.05, 10)] = 1.0
    """How fast a body climbs it, as a multiple of its walking speed."""
