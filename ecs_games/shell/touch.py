"""What a page offers to fingers. An on-screen button holds a key down, so pages need know no more."""

from typing import Literal, NamedTuple

from ecs_games.board.hitboxes import kind_moves_freely
from ecs_games.components import COMPASS, Player
from ecs_games.loading.language.keys import Bindings
from ecs_games.play.inputs import Inputs
from ecs_games.shell.input_buffer import ACTION_KEY

RESTART_KEY = "restart"


class Control(NamedTuple):
    key: str
    label: str
    place: Literal["bar", "pad", "pad2", "action"] = "bar"
    """On a pad, the label is its direction."""


BACK = Control("escape", "Back")


class Touch(NamedTuple):
    hint: str = ""
    controls: tuple[Control, ...] = (BACK,)
    stroke: Literal["drag", "swipe", "scroll"] = "drag"
    """What a moving finger does."""
    taps_cells: bool = False
    """The cells of the board are targets, and so must be large."""
    typed: str | None = None
    """What has been typed so far, if it needs a keyboard."""


def time_controls(by_turns: bool, first: str = "Pause") -> tuple[Control, ...]:
    back = Control("pad1.back", "Undo" if by_turns else "Rewind")
    return Control("escape", first), back, Control(RESTART_KEY, "Restart")


def game_touch(inputs: Inputs, bindings: Bindings, by_turns: bool) -> Touch:
    """A pad for each player who holds keys down, and a button for each of the game's own actions."""
    kinds = [kind for kind in inputs.world.kinds.values() if kind.find(Player)]
    steers = all(kind.find(Player).control != "step" and not kind_moves_freely(kind) for kind in kinds)  # type: ignore[union-attr]
    has_pad = not steers or any(action.startswith("p2.") for action in inputs.names)
    own = {
        action: inputs.names.get(action, action)
        for action, keys in bindings.items()
        if keys and not _way(action)
    }
    controls = []
    for action, name in inputs.names.items():
        if not (has_pad and _way(action)) or name in own.values():
            continue
        if _way(action) == "up" and name != action:
            # A thumb on the pad could not hold it while it presses left or right.
            own = {action: name} | own
        else:
            controls.append(Control(ACTION_KEY + action, _way(action), "pad2" if "." in action else "pad"))
    controls += [Control(ACTION_KEY + action, spell_action(name), "action") for action, name in own.items()]
    phrases = {
        "Swipe to steer" if kinds else "Swipe to move": inputs.arrows and not has_pad,
        "Tap a cell": inputs.clicks,
        "Hold to mark": inputs.right_clicks,
        "Drag to swap" if inputs.drags and inputs.swaps() else "Drag to carry": inputs.drags,
    }
    return Touch(
        "  ".join(phrase for phrase, applies in phrases.items() if applies),
        (*time_controls(by_turns), *controls),
        "drag" if inputs.drags else "swipe" if inputs.arrows else "scroll",
        inputs.pointer,
    )


def _way(action: str) -> str:
    return way if (way := action.removeprefix("p2.")) in COMPASS else ""


def spell_action(action: str) -> str:
    return action.replace("p2.", "P2 ").replace("_", " ").capitalize()
