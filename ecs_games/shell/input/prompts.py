"""Prompts that suit the device: the line that says which keys do what, and a game's reworded text."""

from ecs_games.components import COMPASS, Player
from ecs_games.loading.language.keys import Bindings
from ecs_games.loading.language.settings import Settings
from ecs_games.play.inputs import Inputs
from ecs_games.rules.rulebook import ANY_WAY, Rulebook
from ecs_games.shell.console import Console
from ecs_games.shell.input.keymap import CLICK, PICK_UP, RIGHT_CLICK, SWITCH, CursorKeys, key_label


def reworded(words: str, settings: Settings, console: Console) -> str:
    phrases = settings.reword.touch if console.by_touch else settings.reword.gamepad if console.by_pad else {}
    for phrase, replacement in phrases.items():
        words = words.replace(phrase, replacement) if phrase else words
    return words


def controls_hint(inputs: Inputs, bindings: Bindings, cursor: CursorKeys, is_on: bool, by_turns: bool) -> str:
    """`is_on` says whether the arrows are now the cursor's."""
    own = [
        f"{keys[0].title()} {inputs.names.get(action, action).replace('p2.', 'P2 ').replace('_', ' ')}"
        for action, keys in bindings.items()
        if keys and action.removeprefix("p2.") not in COMPASS
    ]
    arrows = [f"{_direction_keys(bindings, list(COMPASS))} point"] if is_on else _moving(inputs, bindings)
    taken = {key for keys in bindings.values() for key in keys}
    time = ["Backspace rewind"]
    if by_turns:
        time = ["Backspace undo" if "z" in taken else "Z undo", *([] if "r" in taken else ["R restart"])]
    return "  ".join([*_pointing(inputs, cursor, is_on), *arrows, *own, *time])


def _moving(inputs: Inputs, bindings: Bindings) -> list[str]:
    world = inputs.world
    actions = {rule.subject for rule in world.resource(Rulebook).rules if rule.trigger == "action"}
    ways = {way for _, player in world.query(Player) for way in player.ways}
    names = [name for name, way in COMPASS.items() if way in ways or actions & {name, ANY_WAY}]
    if not (names or any(kind.find(Player) for kind in world.kinds.values())):
        return []
    return [_direction_keys(bindings, names) + " and WASD" * (bindings.get("p2.up") == ("w",)) + " move"]


def _direction_keys(bindings: Bindings, names: list[str]) -> str:
    keys = [bindings[name][0] for name in names if bindings[name]]
    return "Arrows" if set(keys) <= set(COMPASS) else "/".join(keys).upper()


def _pointing(inputs: Inputs, cursor: CursorKeys, is_on: bool) -> list[str]:
    def key(job: str) -> str:
        return f" or {key_label(cursor[job][0])}" if is_on and cursor.get(job) else ""

    drag_key = key(PICK_UP if inputs.clicks else CLICK)
    phrases = {
        f"Click{key(CLICK) or ' a cell'}": inputs.clicks,
        f"Right-click{key(RIGHT_CLICK)}": inputs.right_clicks,
        f"Drag{drag_key}{'+arrow' * bool(drag_key)} to swap": inputs.drags and inputs.swaps(),
        f"Drag{drag_key} to carry": inputs.drags and not inputs.swaps(),
    }
    switch = [f"{key_label(key)} cursor{' off' * is_on}" for key in cursor.get(SWITCH, ())[:1]]
    return [phrase for phrase, applies in phrases.items() if applies] + switch
