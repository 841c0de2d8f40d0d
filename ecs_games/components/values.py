"""The types of component fields. The loader checks a game file against them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any

from ecs_games.components.palette import BuiltInColor, BuiltInShape, BuiltInSound

# A game file gives each of these as plain text. Type checkers and editors are told what Python may give.
if TYPE_CHECKING:
    _Color = BuiltInColor | str
    _Shape = BuiltInShape | str
    _Sound = BuiltInSound | str
    _Selector = str | type | tuple[str | type, ...]
    _NameOrClass = str | type
    _Aim = str | Callable[..., tuple[int, int]]
    _Loaded = str | Any  # The loader turns a class or a function into a name.
else:
    _Color = _Shape = _Sound = _Selector = _NameOrClass = _Aim = _Loaded = str


class Meaning(Enum):
    """What a plain string or pair stands for."""

    DIRECTION = "direction"
    COLOR = "color"
    SHAPE = "shape"
    KIND = "kind"
    SELECTOR = "kind or component"
    COMPONENT = "component"
    VARIABLE = "variable"
    ACTION = "action"
    SOUND = "sound"
    GAUGE = "gauge"
    WHO = "who"
    PLACE = "place"
    TEXT = "text"
    FOOTPRINT = "footprint"
    AMOUNT = "variable or kind"
    STEP = "step"
    WORDING = "text with {...}"
    STATE = "expression"
    LEVEL = "level"
    ARRIVAL = "place in that level"


@dataclass(frozen=True, slots=True)
class Between:
    least: float
    most: float


@dataclass(frozen=True, slots=True)
class PartName:
    """Marks a string as the name of one of a pack's parts of this sort."""

    sort: str


Cell = tuple[int, int]
Direction = Annotated[tuple[int, int], Meaning.DIRECTION]
Color = Annotated[_Color, Meaning.COLOR]
ShapeName = Annotated[_Shape, Meaning.SHAPE]
KindName = Annotated[str, Meaning.KIND]
Selector = Annotated[_Selector, Meaning.SELECTOR]
"""A kind's name, a component's name or class, or a tuple of them of which any will do."""
ComponentName = Annotated[_Loaded, Meaning.COMPONENT]
VariableName = Annotated[str, Meaning.VARIABLE]
ActionName = Annotated[str, Meaning.ACTION]
SoundName = Annotated[_Sound, Meaning.SOUND]
GaugeName = Annotated[_Loaded, Meaning.GAUGE]
Who = Annotated[str, Meaning.WHO]
PlaceName = Annotated[str, Meaning.PLACE]
PlaceOrComponent = Annotated[_NameOrClass, Meaning.PLACE]
Text = Annotated[str, Meaning.TEXT]
StepName = Annotated[str, Meaning.STEP]
Wording = Annotated[str, Meaning.WORDING]
State = Annotated[_Loaded, Meaning.STATE]
LevelName = Annotated[str, Meaning.LEVEL]
ArrivalName = Annotated[str, Meaning.ARRIVAL]
ArrivalOrComponent = Annotated[_NameOrClass, Meaning.ARRIVAL]
Amount = Annotated[_NameOrClass, Meaning.AMOUNT]
AimName = Annotated[_Aim, PartName("aim")]
Footprint = Annotated[tuple[Cell, ...], Meaning.FOOTPRINT]
Seconds = Annotated[float, Between(0, 1_000_000)]
Speed = Annotated[float, Between(0, 3600)]
Count = Annotated[int, Between(0, 1_000_000)]
Chance = Annotated[float, Between(0, 1)]

EITHER = "|"
"""Joins the names of a Selector that was written as a list."""

STILL: Direction = (0, 0)
UP: Direction = (0, -1)
LEFT: Direction = (-1, 0)
DOWN: Direction = (0, 1)
RIGHT: Direction = (1, 0)

# In the order that breaks a tie between equally good ways.
COMPASS: dict[str, Direction] = {"up": UP, "left": LEFT, "down": DOWN, "right": RIGHT}
DIRECTIONS: dict[str, Direction] = COMPASS | {
    "up-left": (-1, -1),
    "up-right": (1, -1),
    "down-left": (-1, 1),
    "down-right": (1, 1),
    "still": STILL,
}


def opposite(direction: Direction) -> Direction:
    return -direction[0], -direction[1]


def selector_name(selector: Selector) -> str:
    """For a message."""
    if isinstance(selector, tuple):
        return " or ".join(map(selector_name, selector))
    return selector if isinstance(selector, str) else selector.__name__


def color_name(color: str | Sequence[int]) -> str:
    """Red, green and blue from 0 to 255, as arcade's colours are, become `#rrggbb`."""
    if isinstance(color, str):
        return color
    if not (isinstance(color, Sequence) and len(color) in (3, 4) and all(part in range(256) for part in color)):
        raise ValueError(f'{color!r} is not a colour; write "red", "#ff0000" or (255, 0, 0)')
    return f"#{bytes(map(int, color[:3])).hex()}"
