"""Warnings about a game's own systems: those that never run, wait for what cannot come, or fail."""

import ast
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from itertools import product
from pathlib import Path

from ecs_games.components import RIGHT
from ecs_games.components.values import Selector, selector_name
from ecs_games.core.checks.runs import Question, runs_of, solid_in_the_way
from ecs_games.core.errors import UserCodeError, closest, quoted, unknown
from ecs_games.core.events import Blocked, Touched
from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.problems import Problem, Spot, warning
from ecs_games.loading.python.importer import describe_exception, own_frames
from ecs_games.loading.text import read_bytes
from ecs_games.rules.effects import verbs
from ecs_games.rules.rulebook import ANYTHING, EDGE, Rulebook

_CHANGING = (verbs.become, verbs.give, verbs.take)


def python_warnings(game: Game, levels: list[Level]) -> list[Problem]:
    trees = {path.resolve(): ast.parse(read_bytes(path)) for path in game.files if path.suffix == ".py"}
    if not trees or not levels:
        return []
    problems = list(_never_called(trees))
    actions = dict.fromkeys(action for level in levels for action in game.blueprint(level).bindings)
    world = game.world(levels[0])
    # A solid that a rule or this first run has changed can be touched afterwards.
    questions = list(_questions(world))
    rules_change_solids = any(call.effect in _CHANGING for call in world.resource(Rulebook).calls())
    for question in questions:
        spot = Spot(question.file, question.line)
        # A pack may ask for an action that only some of its games have.
        if Path(question.file).resolve() not in trees:
            continue
        if question.about == "action" and (action := question.arguments[0]) not in actions:
            problems.append(warning(spot, _no_such_action(action, list(actions)), "unknown-name"))
        elif question.about == "touches" and not rules_change_solids:
            hint = solid_in_the_way(world, *question.arguments)
            if hint:
                problems.append(warning(spot, f"{hint}, unless the game removes its Collider", "never-fires"))
    return list(dict.fromkeys([*problems, *_failures(game, levels[0], questions)]))


def _never_called(trees: dict[Path, ast.Module]) -> Iterator[Problem]:
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    used |= {node.name for node in nodes if isinstance(node, ast.alias)}
    for path, tree in trees.items():
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and node.name not in used and _looks_like_a_system(node):
                message = f"nothing runs {node.name}; to make it a system, write @system above it"
                yield warning(Spot(str(path), node.lineno), message, "not-in-game")


def _looks_like_a_system(function: ast.FunctionDef) -> bool:
    """It takes only the world, and returns nothing."""
    parameters = function.args.args
    if function.decorator_list or function.name.startswith("_") or len(parameters) != 1:
        return False
    annotation = parameters[0].annotation
    takes_world = parameters[0].arg == "world" or bool(annotation and ast.unparse(annotation) == "World")
    return takes_world and not any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))


def _questions(world: World) -> Iterator[Question]:
    """What the game's own systems ask when each is run once. One that fails here may not in play."""
    for system in world.schedule.systems:
        if not system.built_in and not system.processor:
            _error_from(partial(world.run, system))
            yield from world.cache.get(runs_of)[-1].questions


def _failures(game: Game, level: Level, questions: list[Question]) -> Iterator[Problem]:
    """What the game's Python raises in the first tick, or when it is then given a contact that it asks for."""
    world = game.world(level)
    if error := _error_from(world.step):
        # A turn comes only with some input, which a system may count on.
        yield from _warn_of(error, "this fails as the game begins") if world.rate > 1 else ()
        return
    contacts = (each for each in questions if each.about in ("touches", "bumps"))
    for about, who, other in dict.fromkeys((each.about, *each.arguments) for each in contacts):
        if pair := _pair_of(world, who, other):
            first, second = pair
            trial = game.world(level)
            _error_from(trial.step)
            trial.schedule.frozen_until = 0
            trial.emit(Touched(*sorted(pair)) if about == "touches" else Blocked(first, second, RIGHT))
            if error := _error_from(trial.step):
                contact = f"{selector_name(who)} {about} {selector_name(other)}"
                yield from _warn_of(error, f"this fails if {contact} as the game begins")


def _pair_of(world: World, who: Selector, other: Selector) -> tuple[int, int] | None:
    """Two such entities. There are none for "anything", since most pairs of a level could never meet."""
    sides = [side if isinstance(side, tuple) else (side,) for side in (who, other)]
    ones, others = (
        [entity for each in side if each not in (ANYTHING, EDGE) for entity in world.every(each)]
        for side in sides
    )
    return next((pair for pair in product(ones, others) if pair[0] != pair[1]), None)


def _error_from(call: Callable[[], object]) -> BaseException | None:
    """Whatever it prints is dropped, and it cannot wait for `input()`."""
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            call()
    except (Exception, SystemExit) as error:
        return error
    finally:
        sys.stdin = stdin
    return None


def _warn_of(error: BaseException, when: str) -> Iterator[Problem]:
    """A warning, unless the error is not from the game's own Python."""
    notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
    if isinstance(error, UserCodeError):
        yield warning(Spot(error.file, error.line), f"{when}: {error.reason}{notes}", "python-error")
    elif not isinstance(error, SystemExit | EOFError) and (frames := own_frames(error)):
        spot = Spot(frames[-1].filename, frames[-1].lineno or 1)
        yield warning(spot, f"{when}: {describe_exception(error)}{notes}", "python-error")


def _no_such_action(action: str, actions: list[str]) -> str:
    if closest(action, actions, cutoff=0.7):
        return unknown("action", action, actions)
    return f"no action {quoted(action)}; use one of {', '.join(actions)}, or give it a key in the game's keys"
