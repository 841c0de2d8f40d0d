"""The triggers that are asked about in each tick: time, actions, the pointer, standing on something, and
patterns."""

from typing import Any

from ecs_games.board.angles import sign
from ecs_games.components import COMPASS, Cell, Direction
from ecs_games.core.errors import GameError
from ecs_games.core.world import World
from ecs_games.rules.firing import Firing
from ecs_games.rules.language.conditions import shares_cell
from ecs_games.rules.rulebook import ANY_WAY, ANYTHING, Rule
from ecs_games.rules.running import blame, fire


def poll(world: World, polled: list[Rule], clock: int, presses: tuple[str, ...]) -> None:
    """In the order written.

    Several presses in one tick count in the order pressed, before the rules that follow.
    """
    drags = _drags(world, polled) if world.controls.drags else []
    for rule in polled:
        if rule.trigger == "on":
            for entity in world.every(rule.who or ""):
                if (other := shares_cell(world, entity, rule.subject)) is not None:
                    fire(world, rule, entity, other)
        elif rule.trigger == "action":
            if len(presses) > 1:
                on_actions(world, polled, presses)
                presses = ()
            elif presses:
                on_actions(world, [rule], presses)
        elif rule.trigger == "click":
            for cell in world.controls.right_clicks if rule.button == "right" else world.controls.clicks:
                _on_click(world, rule, cell)
        elif rule.trigger == "drag":
            for dragging, *about in drags:
                if dragging is rule:
                    fire(world, rule, *about)
        elif rule.trigger == "match" or _is_due(world, rule, clock):
            fire_for_each(world, rule)


def on_actions(world: World, polled: list[Rule], actions: tuple[str, ...]) -> None:
    for action in actions:
        for rule in polled:
            if rule.trigger == "action" and (
                rule.subject == action or (rule.subject == ANY_WAY and action in COMPASS)
            ):
                fire_for_each(world, rule, COMPASS.get(action.removeprefix("p2.")))


def fire_for_each(world: World, rule: Rule, way: Direction | None = None) -> None:
    if rule.who is None:
        fire(world, rule, None, way=way)
        return
    for entity in world.every(rule.who):
        if world.exists(entity):
            fire(world, rule, entity, way=way)


def _on_top(world: World, cell: Cell, selector: str = ANYTHING) -> int | None:
    there = world.at(*cell) if selector == ANYTHING else world.at(*cell, selector)
    return there[-1] if there else None


def _on_click(world: World, rule: Rule, cell: Cell) -> None:
    top = _on_top(world, cell, rule.subject)
    if top is not None or rule.subject == ANYTHING:
        for actor in world.every(rule.who) if rule.who else [top]:
            fire(world, rule, actor, top, cell, cell)


def _drags(world: World, polled: list[Rule]) -> list[tuple[Any, ...]]:
    """Each rule that a drag sets off, with whom it is about. They are found before any has moved them."""
    found = []
    for start, end in world.controls.drags:
        dx, dy = end[0] - start[0], end[1] - start[1]
        way = sign(dx) * (abs(dx) >= abs(dy)), sign(dy) * (abs(dy) >= abs(dx))
        for rule in polled if start != end and start in world.board and end in world.board else ():
            if rule.trigger == "drag" and (
                (dragged := _on_top(world, start, rule.subject)) or rule.subject == ANYTHING
            ):
                found.append((rule, dragged, _on_top(world, end), start, end, way))
    return found


def _is_due(world: World, rule: Rule, clock: int) -> bool:
    try:
        seconds = rule.subject if isinstance(rule.subject, float) else rule.subject.value(Firing(world))
    except GameError as error:
        raise blame(rule.label, error) from None
    period = max(world.ticks(seconds), 1)
    return clock % period == 0 if rule.trigger == "every" else clock == period
