"""Programs that follow a release's manual must keep working.

A record holds only the names, fields and parameters that the manual shows. Run as a program, this prints a
record of everything that ecs_games exports. To record a release, cut that down to its manual.
"""

import dataclasses
import enum
import importlib
import inspect
import json
import re
from inspect import Parameter
from pathlib import Path

import click
import pytest

import ecs_games
from ecs_games import Game, Playthrough, Position, World, pytest_plugin, solve, testing
from ecs_games.cli import commands
from ecs_games.gym import GameEnv
from ecs_games.systems import SYSTEMS

RECORDS = sorted(Path(__file__).parent.glob("*/api.json"))
PACKAGES = ("components", "systems", "board", "effects", "hooks", "testing", "gym", "cli")
MODULES = ["ecs_games", *(f"ecs_games.{name}" for name in PACKAGES)]
FIXTURES = ("world", "world_from", "play", "replay")
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = {"*": Parameter.VAR_POSITIONAL, "**": Parameter.VAR_KEYWORD}
UNCOMPARED = "..."


def is_plain(value):
    if type(value) in (tuple, list, dict):
        return all(map(is_plain, value.items() if type(value) is dict else value))
    return value is None or isinstance(value, float) or type(value) in (bool, int, str, bytes)


def spell(value):
    if isinstance(value, enum.Enum):
        return value.name
    return repr(value) if is_plain(value) else UNCOMPARED


def call_of(function, skip=0):
    """Its parameters, as in a `def`."""
    parameters = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else None)
        for each in list(inspect.signature(function).parameters.values())[skip:]
    ]
    real = inspect.signature(function).parameters
    words = filter(None, str(inspect.Signature(parameters))[1:-1].split(", "))
    pairs = (word.partition("=")[:2] for word in words)
    return {"call": [f"{name}={spell(real[name].default)}" if sign else name for name, sign in pairs]}


def members_of(name, cls, sample=None):
    """What it inherits from other packages is theirs to keep."""
    found = {}
    ours = [base for base in cls.__mro__ if base.__module__.startswith("ecs_games")]
    theirs = {member for base in cls.__mro__ if base not in ours for member in vars(base)}
    fields = [each.name for each in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []
    frozen = bool(fields) and cls.__dataclass_params__.frozen
    own = {member for base in ours for member in vars(base)} | (set(getattr(sample, "__dict__", ())) - theirs)
    for member in sorted(own | set(fields)):
        special = member in ("__call__", "__contains__", "__enter__", "__exit__")
        if member.startswith("_") and not special:
            continue
        value = inspect.getattr_static(cls, member, None)
        if inspect.isfunction(value) or isinstance(value, staticmethod | classmethod):
            found[f"{name}.{member}"] = call_of(getattr(cls, member), skip=inspect.isfunction(value))
        elif not isinstance(value, property) and callable(instance := getattr(sample, member, None)):
            found[f"{name}.{member}"] = call_of(instance)
        elif frozen or (isinstance(value, property) and not value.fset):
            found[f"{name}.{member}"] = {}
        else:
            found[f"{name}.{member}"] = {"settable": True}
    return found


def names():
    play = Playthrough("sokoban")
    samples = {World: play.world, Game: play.game, Playthrough: play, Position: Position()}
    samples[GameEnv] = GameEnv("sokoban")
    found = {}
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, entry = getattr(module, name), {}
            if isinstance(value, enum.EnumType):
                entry = {"order": [each.name for each in sorted(value)]}
            elif inspect.isclass(value):
                found |= members_of(name, value, samples.get(value))
                entry = call_of(value.__init__, skip=1) if inspect.isfunction(value.__init__) else {}
                if dataclasses.is_dataclass(value):
                    entry["order"] = [each.name for each in dataclasses.fields(value) if each.init]
            elif inspect.isfunction(value) or isinstance(value, type(SYSTEMS[0])):
                entry = call_of(value)
            elif is_plain(value):
                entry = {"value": repr(value)}
            found[f"{module.__name__}.{name}"] = entry
    # These are not exported, but programs are handed them.
    found |= members_of("TestGame", testing.TestGame, testing.TestGame(play))
    found |= members_of("Answer", type(solve(play)))
    for name in ("random", "board", "controls"):
        part = getattr(play.world, name)
        found |= members_of(f"World.{name}", type(part), part)
    return found


def fixtures(value_of):
    values = {name: value_of(name) for name in FIXTURES}
    return {
        name: call_of(value) if callable(value) else {"value": type(value).__name__}
        for name, value in values.items()
    }


def effects():
    """From the reference, which another test keeps fresh."""
    page = (Path(ecs_games.__file__).parent.parent / "docs/reference.md").read_text("utf-8")
    section = page.split("\n## Effects\n")[1].split("\n## ")[0]
    found = {}
    for usage, meaning in re.findall(r"^\| `([a-z].*?)` \| (.*) \|$", section, re.M):
        verb, _, rest = usage.partition(" ")
        loose, keyed = [], []
        for optional, word in re.findall(r"(\[?)((?:[a-z_]+ )?[A-Z_]+)", rest):
            (keyed if " " in word else loose).append(word + f"={UNCOMPARED}" * len(optional))
        choices = re.findall(r"`(\w+)`", "".join(re.findall(r"\b[A-Z]{2,} is `.*", meaning)))
        found[verb] = {"usage": usage, "call": [*loose, "*", *keyed], "choices": choices}
    return found


def command_line():
    found = {}
    for name, command in {"ecs-games": commands, **commands.commands}.items():
        loose, rest, flags = [], "*", []
        for each in command.get_params(click.Context(command, **commands.context_settings)):
            # Versions of click differ over the default of what has none.
            given = type(each.default) in (int, float, str)
            default = "" if each.required else f"={spell(each.default) if given else UNCOMPARED}"
            if isinstance(each, click.Argument):
                loose.append(each.name + default)
                rest = "*more" if each.nargs == -1 else rest
                continue
            value = "" if each.is_flag else " VALUE" * each.nargs
            flags += [flag + value + default for flag in (*each.opts, *each.secondary_opts)]
        choices = [
            f"{each.name} {choice}" for each in command.params for choice in getattr(each.type, "choices", ())
        ]
        found[name] = {"call": [*loose, "/", rest, *flags], "choices": choices}
    return found


def running_order():
    found = {}
    for each in sorted(SYSTEMS, key=lambda each: (each.phase, each.last)):
        # A game's own systems run before those that are `last`, so that is part of the order.
        found.setdefault(each.phase.name, {"order": []})["order"].append(each.name + " (last)" * each.last)
    return found


def parse(call):
    """The kind and the default of each parameter, by name. A default is None where one must be given."""
    parameters = {}
    kind = Parameter.POSITIONAL_ONLY if "/" in call else Parameter.POSITIONAL_OR_KEYWORD
    for word in call:
        if word == "/":
            kind = Parameter.POSITIONAL_OR_KEYWORD
        elif word.startswith("*"):
            stars, kind = "*" * word.count("*"), Parameter.KEYWORD_ONLY
            parameters |= {stars: (VARIADIC[stars], UNCOMPARED)} if word != "*" else {}
        else:
            name, sign, default = word.partition("=")
            parameters[name] = (kind, default if sign else None)
    return parameters


def still_binds(old_call, new_call):
    old, new = parse(old_call), parse(new_call)
    places = [name for name, (kind, _) in new.items() if kind in POSITIONAL]
    for place, (name, (kind, default)) in enumerate(old.items()):
        name_now = places[place] if kind is Parameter.POSITIONAL_ONLY and place < len(places) else name
        if name_now not in new or (kind in POSITIONAL and places[place : place + 1] != [name_now]):
            return False
        kind_now, default_now = new.pop(name_now)
        if kind_now not in (kind, Parameter.POSITIONAL_OR_KEYWORD) or (name == "*" and len(places) > place):
            return False
        if default is not None and (default_now is None or default not in (UNCOMPARED, default_now)):
            return False
    return all(default is not None for _, default in new.values())


def breaks(released, now):
    keeps = {
        "call": still_binds,
        "order": lambda old, new: [name for name in new if name in old] == old,
        "choices": lambda old, new: set(old) <= set(new),
    }
    found = [f"{name} is gone" for name in released if name not in now]
    for name in filter(now.__contains__, released):
        # A usage line is there to be read. What it allows is compared as its call.
        for aspect in sorted(released[name].keys() - {"usage"}):
            old, new = released[name][aspect], now[name].get(aspect)
            if new is None or not (keeps[aspect](old, new) if aspect in keeps else old == new):
                found.append(f"{name}: {aspect} was {old}, and is {new}")
    return found


PARTS = {"names": names, "effects": effects, "commands": command_line, "systems": running_order}


@pytest.fixture(scope="module", params=RECORDS, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


@pytest.mark.parametrize("part", PARTS)
def test_what_was_released_is_still_there(released, part):
    assert breaks(released[part], PARTS[part]()) == []


def test_the_fixtures_still_take_the_same_calls(released, request):
    assert breaks(released["fixtures"], fixtures(request.getfixturevalue)) == []


@pytest.mark.parametrize(
    ("old", "new", "fine"),
    [
        (lambda a, b=1: 0, lambda a, b=1, c=2, *, d=3: 0, True),
        (lambda a: 0, lambda a=1: 0, True),
        (lambda a, /: 0, lambda b: 0, True),
        (lambda *, a, b: 0, lambda b, a: 0, True),
        (lambda *a, **b: 0, lambda *c, d=1, **e: 0, True),
        (lambda a=print: 0, lambda a=None: 0, True),
        (lambda a: 0, lambda b: 0, False),
        (lambda a, b: 0, lambda b, a: 0, False),
        (lambda a, b=1: 0, lambda a: 0, False),
        (lambda a, b=1: 0, lambda a, c=1, b=1: 0, False),
        (lambda a: 0, lambda a, b: 0, False),
        (lambda a: 0, lambda a, *, b: 0, False),
        (lambda a: 0, lambda a, /: 0, False),
        (lambda a: 0, lambda *, a: 0, False),
        (lambda a=1: 0, lambda a=2: 0, False),
        (lambda a=print: 0, lambda a: 0, False),
        (lambda *a: 0, lambda b=1, *a: 0, False),
        (lambda *a: 0, lambda: 0, False),
        (lambda **a: 0, lambda: 0, False),
    ],
)
def test_only_a_change_that_spoils_an_old_call_counts(old, new, fine):
    assert (breaks({"f": call_of(old)}, {"f": call_of(new)}) == []) is fine


if __name__ == "__main__":

    def value_of(name):
        function = getattr(pytest_plugin, name).__wrapped__
        return function(*[None for _ in inspect.signature(function).parameters])

    record = {part: describe() for part, describe in PARTS.items()} | {"fixtures": fixtures(value_of)}
    blocks = (
        f'"{part}": {{\n' + ",\n".join(f' "{name}": {json.dumps(entries[name])}' for name in entries) + "\n}"
        for part, entries in record.items()
    )
    print("{\n" + ",\n".join(blocks) + "\n}")
