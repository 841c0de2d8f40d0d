"""Warnings about a game's own systems: those that never run, and those that wait for what cannot come."""

import ast
import io
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

from ecs_games.core.checks.runs import Question, runs_of, solid_in_the_way
from ecs_games.core.errors import closest, quoted, unknown
from ecs_games.core.world import World
from ecs_games.loading.formats.level_file import Level
from ecs_games.loading.game import Game
from ecs_games.loading.problems import Problem, Spot, warning
from ecs_games.loading.text import read_bytes
from ecs_games.rules.effects import verbs
from ecs_games.rules.rulebook import Rulebook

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
    return list(dict.fromkeys(problems))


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
    """What the game's own systems ask when each is run once. A fault in one is left for play to report."""
    for system in world.schedule.systems:
        if not system.built_in and not system.processor:
            with (
                suppress(Exception, SystemExit),
                redirect_stdout(io.StringIO()),
                redirect_stderr(io.StringIO()),
            ):
                world.run(system)
            yield from world.cache.get(runs_of)[-1].questions


def _no_such_action(action: str, actions: list[str]) -> str:
    if closest(action, actions, cutoff=0.7):
        return unknown("action", action, actions)
    return f"no action {quoted(action)}; use one of {', '.join(actions)}, or give it a key in the game's keys"
