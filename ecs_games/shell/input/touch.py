"""What a page offers to fingers. Buttons and gestures press keys, so pages need know no more."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from ecs_games.core.world import World
from ecs_games.scene.camera.free_view import FreeView
from ecs_games.shell.input.paddle import PaddleDrag

RESTART_KEY = "restart"
BOTH = "+"
"""It joins the keys of a button that holds down two."""
StrokeKind = Literal["drag", "pan", "scroll", "swipe", "steer", "steps", "follow", "press"]


class Control(NamedTuple):
    key: str
    label: str
    """On a pad, it is the direction."""
    place: Literal["bar", "pad", "pad2", "action"] = "bar"
    """One in the bar taps its key as the finger lifts. The others hold theirs down."""
    icon: str = ""
    """By default, the one that is named as the label is."""


BACK, PAUSE = Control("escape", "Back"), Control("escape", "Pause")
UNDO = Control("pad1.back", "Undo")


class Touch(NamedTuple):
    hint: str = ""
    controls: tuple[Control, ...] = (BACK,)
    stroke: StrokeKind = "drag"
    """What a finger does away from the buttons. `frontends/web/touch/gestures.py` has a class for each."""
    taps_cells: bool = False
    """The cells of the board are targets, and so must be large."""
    typed: str | None = None
    """What has been typed so far, if it needs a keyboard."""
    world: World | None = None
    """That of the game, if one is being played on this page."""
    gestures: Mapping[str, str] = {}
    """The action for each gesture, as the hook `Gestures` names them."""
    long_press: bool = False
    """A finger that rests is a right click."""
    diagonals: bool = False
    """The corner of a pad holds two directions."""
    view: FreeView | None = None
    """The view that two fingers pan and pinch."""
    paddle: PaddleDrag | None = None


def action_label(action: str) -> str:
    return action.replace("p2.", "P2 ").replace("_", " ").capitalize()
