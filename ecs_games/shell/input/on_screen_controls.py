"""Work out a game's buttons and gestures from its players' components and from what its rules listen for."""

from ecs_games.board.hitboxes import kind_moves_freely
from ecs_games.components import COMPASS, Camera, Falls, Kind, Player
from ecs_games.loading.language.keys import Bindings
from ecs_games.play.inputs import Inputs
from ecs_games.shell.input.keymap import ACTION_KEY
from ecs_games.shell.input.touch import BOTH, PAUSE, RESTART_KEY, UNDO, Control, StrokeKind, Touch, action_label
from ecs_games.systems.grid.presses import Gestures

Players = list[tuple[Kind, Player]]


def game_touch(inputs: Inputs, bindings: Bindings, by_turns: bool) -> Touch:
    world = inputs.world
    players = [(kind, player) for kind in world.kinds.values() if (player := kind.find(Player))]
    own = {
        action: inputs.names.get(action, action)
        for action, keys in bindings.items()
        if keys and not _way(action)
    }
    gestures = _gestures(inputs, bindings, players)
    stroke = _stroke(inputs, players, gestures, by_turns)
    if stroke in ("follow", "press") and own:
        gestures.setdefault("tap", next(iter(own)))
    has_pad = stroke != "follow" and (
        any(player.control == "step" or kind_moves_freely(kind) for kind, player in players)
        or any(action.startswith("p2.") for action in inputs.names)
    )
    # In real time, thumbs move too fast for anything that would spoil a run to be within their reach.
    turns = (UNDO, Control(RESTART_KEY, "Restart")) if by_turns else ()
    return Touch(
        _hint(inputs, stroke, gestures, has_pad),
        (PAUSE, *turns, *_buttons(inputs, own, gestures, has_pad)),
        stroke,
        taps_cells=inputs.pointer,
        world=world,
        gestures=gestures,
        long_press=bool(inputs.right_clicks),
        diagonals=any(kind_moves_freely(kind) for kind, _ in players),
    )


def _gestures(inputs: Inputs, bindings: Bindings, players: Players) -> dict[str, str]:
    """An action that the game has no key for is one that its author does not want."""
    return {
        gesture: action if action in bindings else ""
        for kind, _ in players
        for hook in inputs.world.pack.all(Gestures)
        if (component := kind.find(hook.component)) is not None
        for gesture, action in hook.function(component).items()
    }


def _stroke(inputs: Inputs, players: Players, gestures: dict[str, str], by_turns: bool) -> StrokeKind:
    if inputs.drags:
        return "drag"
    if inputs.only_pointer:
        # Where a cell can be marked, a wrong click is costly, so a finger that slides clicks nothing.
        return "pan" if inputs.right_clicks else "drag"
    if not inputs.pointer:
        if gestures.get("drag left"):
            return "steps"
        if not any(map(_way, inputs.names)):
            return "press"
        scrolls = inputs.world.resources.find(Camera) is not None
        is_free = not (by_turns or scrolls or "drag left" in gestures)
        if is_free and players and all(_is_paddle(*each) for each in players):
            return "follow"
    steps = all(player.control == "step" for _, player in players)
    return "swipe" if by_turns or (players and steps) else "steer"


def _is_paddle(kind: Kind, player: Player) -> bool:
    """It goes to and fro along one line, for as long as a key is held."""
    axes = {bool(dy) for _, dy in player.ways}
    repeats = bool(player.repeat) or kind_moves_freely(kind)
    is_on_a_line = len(player.ways) == 2 and len(axes) == 1 and not kind.find(Falls)
    return player.control == "step" and is_on_a_line and repeats


def _buttons(inputs: Inputs, own: dict[str, str], gestures: dict[str, str], has_pad: bool) -> list[Control]:
    """A pad for each player who holds keys down, and a button for each of the game's own actions."""
    pads, actions = [], [_button(action, name) for action, name in own.items()]
    for action, name in inputs.names.items():
        if not (has_pad and _way(action)) or name in own.values():
            continue
        if _way(action) != "up" or name == action:
            pads.append(Control(ACTION_KEY + action, _way(action), "pad2" if "." in action else "pad"))
            continue
        # A thumb on the pad could not hold it while it presses left or right.
        button = _button(action, name)
        if actions and gestures.get("together") == action:
            actions.insert(0, Control(button.key + BOTH + actions[0].key, "Both", "action"))
        actions.insert(0, button)
    return pads + actions


def _button(action: str, name: str) -> Control:
    return Control(ACTION_KEY + action, action_label(name), "action")


def _hint(inputs: Inputs, stroke: StrokeKind, gestures: dict[str, str], has_pad: bool) -> str:
    def phrase(gesture: str) -> str:
        action = gestures.get(gesture, "")
        return action and f"{gesture} to {inputs.names.get(action, action)}".replace("_", " ").capitalize()

    phrases = {
        "Swipe to steer": stroke == "steer" and not has_pad,
        "Swipe to move": stroke == "swipe" and not has_pad,
        "Drag to move": stroke in ("steps", "follow"),
        **{phrase(gesture): True for gesture in ("tap", "flick down")},
        "Tap a cell": inputs.clicks,
        "Hold to mark": inputs.right_clicks,
        "Drag to swap" if inputs.drags and inputs.swaps() else "Drag to carry": inputs.drags,
    }
    return "  ".join(phrase for phrase, applies in phrases.items() if phrase and applies)


def _way(action: str) -> str:
    return way if (way := action.removeprefix("p2.")) in COMPASS else ""
