"""From a tick's commands to the state of the controls."""

from ecs_games.components import Cell, Controls


def apply_commands(controls: Controls, commands: tuple[str, ...]) -> None:
    controls.pressed = controls.clicks = controls.right_clicks = controls.drags = ()
    for command in commands:
        if command[:1] not in "+-@=":
            controls.pressed += (command,)
        elif command.startswith("="):
            controls.repeat = _pair(command[1:])
        elif command.startswith("@"):
            _apply_pointer(controls, command[1:])
        else:
            action = command[1:]
            controls.held = tuple(each for each in controls.held if each != action)
            if command.startswith("+"):
                controls.pressed += (action,)
                controls.held += (action,)


def _apply_pointer(controls: Controls, text: str) -> None:
    if ">" in text:
        start, _, end = text.partition(">")
        controls.drags += ((_pair(start), _pair(end)),)
    elif text.endswith(",right"):
        controls.right_clicks += (_pair(text.removesuffix(",right")),)
    else:
        controls.clicks += (_pair(text),)


def _pair(text: str) -> Cell:
    first, second = text.split(",")
    return int(first), int(second)
