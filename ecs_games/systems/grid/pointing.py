"""Clicks and drags: whom each is about, settled before anything has moved."""

from ecs_games.board.angles import sign
from ecs_games.core.world import World
from ecs_games.rules.rulebook import ANYTHING, Rule
from ecs_games.rules.triggers import Gesture
from ecs_games.scene.picking import on_top


class _Noted:
    def __init__(self, world: World) -> None:
        self.tick, self.gestures = -1, list[Gesture]()


def note_gestures(world: World, rules: list[Rule]) -> None:
    noted = world.cache.until_restore(_Noted)
    noted.tick, noted.gestures = world.tick, _find_gestures(world, rules)


def gestures_of(world: World, rules: list[Rule]) -> list[Gesture]:
    """As they were noted when this tick began. A test that runs the rules alone has noted none."""
    noted = world.cache.until_restore(_Noted)
    return noted.gestures if noted.tick == world.tick else _find_gestures(world, rules)


def _find_gestures(world: World, rules: list[Rule]) -> list[Gesture]:
    controls, found = world.controls, []
    for rule in rules:
        if rule.trigger == "click":
            for cell in controls.right_clicks if rule.button == "right" else controls.clicks:
                if (clicked := on_top(world, cell, rule.subject)) or rule.subject == ANYTHING:
                    found.append(Gesture(rule, clicked, clicked, cell, cell))
        for start, end in controls.drags if rule.trigger == "drag" else ():
            if start == end or start not in world.board or end not in world.board:
                continue
            if (dragged := on_top(world, start, rule.subject)) or rule.subject == ANYTHING:
                dx, dy = end[0] - start[0], end[1] - start[1]
                way = sign(dx) * (abs(dx) >= abs(dy)), sign(dy) * (abs(dy) >= abs(dx))
                found.append(Gesture(rule, dragged, on_top(world, end), start, end, way))
    return found
