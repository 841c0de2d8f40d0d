"""From a tick's commands to the state of the controls."""

from ecs_games.components import Cell, Controls


def obey(controls: Controls, commands: tuple[str, ...]) -> None:
    pressed: tuple[str, ...] = ()
    clicks: tuple[Cell, ...] = ()
    for command in commands:
        sign = command[:1]
        if sign not in "+-@=":
            pressed += (command,)
        elif sign == "@":
            x, y = command[1:].split(",")
            clicks += ((int(x), int(y)),)
        elif sign == "=":
            delay, gap = command[1:].split(",")
            controls.repeat = (int(delay), int(gap))
        else:
            action = command[1:]
            controls.held = tuple(each for each in controls.held if each != action)
            if sign == "+":
                pressed += (action,)
                controls.held += (action,)
    controls.pressed, controls.clicks = pressed, clicks
