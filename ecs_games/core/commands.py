"""From a tick's commands to the state of the controls."""

from ecs_games.components import Cell, Controls


def obey(controls: Controls, commands: tuple[str, ...]) -> None:
    controls.pressed = controls.clicks = controls.right_clicks = controls.drags = ()
    for command in commands:
        sign, rest = command[:1], command[1:]
        if sign not in "+-@=":
            controls.pressed += (command,)
        elif sign == "=":
            controls.repeat = _pair(rest)
        elif sign != "@":
            controls.held = tuple(each for each in controls.held if each != rest)
            if sign == "+":
                controls.pressed += (rest,)
                controls.held += (rest,)
        elif ">" in rest:
            start, _, end = rest.partition(">")
            controls.drags += ((_pair(start), _pair(end)),)
        elif rest.endswith(",right"):
            controls.right_clicks += (_pair(rest.removesuffix(",right")),)
        else:
            controls.clicks += (_pair(rest),)


def _pair(text: str) -> Cell:
    first, second = text.split(",")
    return int(first), int(second)
