"""Components for games of falling pieces: dealing, turning, dropping, locking and clearing."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from ecs_games.components.declare import component, resource, state
from ecs_games.components.motion import Collider, Velocity
from ecs_games.components.values import Between, Cell, Count, KindName, Seconds, Text, VariableName

Turn = Literal["0>1", "1>2", "2>3", "3>0", "0>3", "3>2", "2>1", "1>0"]


@component(requires=(Velocity, Collider))
class Piece:
    """A falling piece, as in Tetris.

    When it has come to rest, it locks: each cell of its footprint becomes a block.
    """

    of: tuple[KindName, ...]
    """The kinds that its blocks are drawn from at random. One with no look takes the piece's."""
    lock_delay: Seconds = 0.5
    """How long it rests before it locks."""
    resets: Count = 15
    """How many shifts or turns may restart that delay. Once they are used up, it locks as it lands."""
    blocks: tuple[str, ...] = state(())
    lowest: int = state(-1000)
    landed: bool = state(False)
    rested: int = state(0)
    resets_used: int = state(0)
    slammed: bool = state(False)

    def __post_init__(self) -> None:
        if not self.of:
            raise ValueError("name at least one kind for it to be made of")


@component(requires=(Collider,))
class Rotatable:
    """Its footprint turns on the actions `rotate` or `up`, and `rotate_back`."""

    kicks: dict[Turn, tuple[Cell, ...]] = field(default_factory=dict, metadata={"shared": True})
    """Wall kicks: for each rotation, the offsets to try when it does not fit.

    Orientation 0 is how it starts, and y is down.
    """
    box: Annotated[int, Between(0, 65)] = 0
    """The side of the square that it turns in. By default, the smallest that holds its footprint."""
    spins: bool = False
    """Locking just after a turn, with three corners of that square blocked, counts as a spin."""
    turn: int = state(0)
    kick: int | None = state(None)


@component(frozen=True, requires=(Velocity, Collider))
class Droppable:
    """The action `down` makes it fall faster, and `drop` lands it at once."""

    soft: Annotated[float, Between(1, 1000)] = 20.0
    """How many times as fast it falls while `down` is held."""
    soft_points: Count = 1
    """The points for each row of a soft drop."""
    hard_points: Count = 2
    """The points for each row of a hard `drop`."""
    ghost: bool = True
    """Show where it would land."""


@component(frozen=True)
class Block:
    """Part of the pile, which `rows` and `matches` can clear."""


@component
class Clearing:
    """A block that is about to vanish."""


@component(frozen=True)
class Stacker:
    """A bot that plays a `piece` under `--bot`, aiming to clear `rows` or `matches`."""

    every: Seconds = 0.07
    """The time between its presses, which it shortens when pieces fall fast."""


@dataclass(frozen=True, slots=True)
class Dealt:
    kind: str
    blocks: tuple[str, ...]


@resource
class Dealer:
    """Brings in a `piece` above the middle of the board whenever there is none. Give `edges` some headroom."""

    kinds: tuple[KindName, ...] = ()
    """What it deals. With none, the game is lost when `first` runs out."""
    order: Literal["bag", "random"] = "bag"
    """`bag` deals one of each in a shuffled order, and then begins again."""
    first: tuple[KindName, ...] = ()
    """The pieces that come before those."""
    preview: Annotated[int, Between(0, 6)] = 3
    """How many the gauge `next` shows."""
    hold: bool = True
    """The action `hold` swaps the piece with the held one, once for each piece that locks."""
    brim: bool = False
    """Also end the game when any block is left above the board."""
    queue: tuple[Dealt, ...] = state(())
    held: Dealt | None = state(None)
    may_hold: bool = state(True)
    waiting: bool = state(False)
    stopped: bool = state(False)


@resource
class Rows:
    """Full rows of blocks vanish, and those above move down. All points are times the `level`."""

    points: tuple[Count, ...] = (100, 300, 500, 800)
    """The points for clearing 1, 2 and more rows at once."""
    names: tuple[Text, ...] = ("SINGLE", "DOUBLE", "TRIPLE", "QUAD")
    """What each of those is called."""
    spin_points: tuple[Count, ...] = ()
    """The points instead for a spin that clears 0, 1 and more rows."""
    mini_points: tuple[Count, ...] = ()
    """The same for a mini spin, in which a corner beside the piece's point is open."""
    perfect_points: tuple[Count, ...] = ()
    """A bonus for leaving no block, by 1, 2 and more rows."""
    difficult: Count = 4
    """Clearing this many rows at once is a difficult clear, as is any clear by a spin."""
    back_to_back: Annotated[float, Between(1, 100)] = 1.0
    """A difficult clear that follows another scores this many times as much."""
    perfect_back_to_back: Count = 0
    """The bonus when such a clear of `difficult` rows leaves no block."""
    combo_points: Count = 0
    """A bonus, multiplied by the number of consecutive pieces before this one that each cleared a row."""
    counts: VariableName = "lines"
    """The variable that counts rows."""
    per_level: Count = 10
    """The `level` rises each time that it has counted this many. 0 keeps the level."""
    seconds: Seconds = 0.3
    """How long the blocks are `clearing`."""
    left: int = state(0)
    combo: int = state(-1)
    was_difficult: bool = state(False)


@resource
class Matches:
    """Blocks of one kind in a row or column vanish once all have stopped falling."""

    length: Annotated[int, Between(2, 100)] = 3
    """How many make a match."""
    points: Count = 10
    """The points for each block, multiplied by the `level`. It doubles with each step of a cascade."""
    counts: VariableName = "cleared"
    """The variable that counts blocks."""
    per_level: Count = 30
    """The `level` rises each time that it has counted this many. 0 keeps the level."""
    seconds: Seconds = 0.3
    """How long the blocks are `clearing`."""
    left: int = state(0)
    cascade: int = state(0)
    settling: bool = state(False)
