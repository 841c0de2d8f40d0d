"""The key of a position: equal for two moments from which the game can go on in just the same ways.

Each thing has a large number made from its description, and the key is their sum, as in Zobrist hashing.
So only what has changed is looked at again, and two things that are alike may change places.
"""

import hashlib
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, is_dataclass
from operator import attrgetter
from typing import Any

from ecs_games.components import AI, Given, Kind, Player, Position, Start, Velocity
from ecs_games.components.description import describe, is_built_in
from ecs_games.core.events import Blocked, Moved, Signal, Touched
from ecs_games.core.schedule.system import System
from ecs_games.core.state.copying import is_immutable
from ecs_games.core.state.digest import spell_component as _spelt
from ecs_games.core.world import World
from ecs_games.loading.game import Game
from ecs_games.play.search.deciding import PLAIN, Deciding, deciding_in, is_cosmetic, is_in_game_file, within
from ecs_games.play.state import PlayState
from ecs_games.rules.rulebook import RuleMemory

Components = Mapping[type, Any]
Reader = Callable[[Any], object]
_MOST_KEPT = 20_000
_TRIGGERS = {Signal: "event", Touched: "touches", Blocked: "bumps", Moved: "moves"}
_without_facing = attrgetter(*(name for name in describe(Velocity).names if name not in ("last", "arrived")))


class _Numbers(dict[Hashable, int]):
    """128 bits for each description, so that no two sums of them will be equal by chance."""

    def __missing__(self, description: Hashable) -> int:
        if len(self) > _MOST_KEPT:
            self.clear()
        digest = hashlib.blake2b(_spelt(description).encode(), digest_size=16).digest()
        number = self[description] = int.from_bytes(digest)
        return number


_NUMBERS = _Numbers()


def number_of(description: object) -> int:
    try:
        return _NUMBERS[description]
    except TypeError:
        # Python has put a list where a tuple is usual.
        return _NUMBERS[_spelt(description)]


class PositionKeys:
    """Keeps the key of one world up to date."""

    def __init__(self, world: World, deciding: Deciding) -> None:
        self.world, self.deciding = world, deciding
        self.numbers: dict[int, int] = {}
        """Each entity's share of the last key."""
        self.rest = 0
        """The share of all that is no entity."""
        self._changes, self._sum = world.entities.watch(), 0
        self._restless: set[int] = set()
        """Those whose fields may be written to without a word."""
        self._referring: set[int] = set()
        """Those that may hold the number of another."""
        self._shapes: dict[tuple[type, ...], _Shape] = {}
        self._resources: dict[type, bool] = {RuleMemory: False}
        self._variables: dict[tuple[str, ...], list[str]] = {}
        self._numbered = {rule.number for rule in deciding.rules}
        self._timers = [rule for rule in deciding.rules if rule.trigger in ("every", "after")]
        self._minds_meetings = deciding.minds_meetings
        self._minds_tick = deciding.has_python and "tick" in deciding.words
        self._first_to_hear = _FirstListeners(world, deciding)

    def key(self) -> int:
        self._renumber()
        self.rest = number_of(self._describe_rest())
        return self._sum + self.rest

    def _renumber(self) -> None:
        world, numbers, changed = self.world, self.numbers, self._changes.take()
        for entity in changed | self._restless:
            self._sum -= numbers.pop(entity, 0)
            parts = world.entities.components(entity) if world.exists(entity) else None
            shape = None if parts is None else self._shapes.get(tuple(parts)) or self._new_shape(parts)
            if parts is not None and shape is not None:
                numbers[entity] = number = number_of(tuple([read(parts[cls]) for cls, read in shape.readers]))
                self._sum += number
            if entity in changed:
                (self._restless.add if shape and shape.restless else self._restless.discard)(entity)
                (self._referring.add if shape and shape.referring else self._referring.discard)(entity)

    def _new_shape(self, parts: Components) -> "_Shape":
        shape = self._shapes[tuple(parts)] = _Shape(parts, self.deciding)
        return shape

    def _describe_rest(self) -> Hashable:
        world, variables = self.world, self.world.variables
        if (names := self._variables.get(all_names := tuple(variables))) is None:
            names = self._variables[all_names] = sorted(filter(self.deciding.variable, variables))
        memory = world.resources.find(RuleMemory) or RuleMemory()
        rest: list[object] = [world.status, world.random.state, memory.may_win, world.controls.held]
        for name in names:
            rest += name, variables[name] if type(variables[name]) is int else _spelt(variables[name])
        for name, detail in self._details(memory):
            if detail:
                rest.append((name, detail))
        return tuple(rest)

    def _details(self, memory: RuleMemory) -> Iterator[tuple[str, object]]:
        """What most positions have none of."""
        world, numbers = self.world, self.numbers
        if world.schedule.frozen_until > world.tick:
            yield "frozen", world.schedule.frozen_until - world.tick
        if self._minds_tick:
            yield "tick", world.tick
        if self._timers:
            yield "timers", self._phases(memory.clock)
        if memory.spent:
            yield "spent", memory.spent & self._numbered
        if memory.holding:
            held = ((rule, numbers.get(who or 0)) for rule, who in memory.holding if rule in self._numbered)
            yield "holding", frozenset(held)
        if self._minds_meetings:
            yield "arrivals", frozenset(numbers[entity] for entity in world.space.arrivals)
        if len(movers := world.entities.having(Velocity)) > 1:
            # Of two that want one cell, the older gets it.
            yield "movers", tuple([numbers[entity] for entity in sorted(movers)])
        yield from self._references([*memory.postponed, *world.controls.waiting])

    def _phases(self, clock: int) -> tuple[int, ...]:
        phases = []
        for rule in self._timers:
            if not isinstance(rule.subject, float):
                return (clock,)
            period = max(self.world.ticks(rule.subject), 1)
            phases.append(clock % period if rule.trigger == "every" else min(clock, period))
        return tuple(phases)

    def _references(self, loose: list[object]) -> Iterator[tuple[str, object]]:
        """Whatever may name an entity by its number. One that is named cannot change places with its like."""
        world, known = self.world, self._resources
        loose += world.events.sent_after(self._first_to_hear)
        settings = []
        for each in world.resources:
            if (cls := type(each)) not in known:
                known[cls] = not is_cosmetic(cls)
            if known[cls]:
                settings.append(each)
        if loose or settings or self._referring:
            yield "loose", (_spelt(loose), frozenset(map(_spelt, settings)))
            parts = (each for entity in self._referring for each in world.entities.components(entity).values())
            holders = [*loose, *settings, *(each for each in parts if _may_refer(type(each)))]
            named = (each for each in within(holders) if type(each) is int and each in self.numbers)
            yield "named", frozenset((entity, self.numbers[entity]) for entity in named)


@dataclass
class _Shelf:
    keys: PositionKeys | None = None
    journey: tuple[object, int] = (None, 0)


def _new_shelf(_: World) -> _Shelf:
    return _Shelf()


def keys_of(world: World, game: Game) -> PositionKeys:
    shelf = world.cache.get(_new_shelf)
    if shelf.keys is None:
        shelf.keys = PositionKeys(world, deciding_in(world, game))
    return shelf.keys


def key_of(play: PlayState) -> int:
    key = keys_of(play.world, play.game).key() + play.number
    return key + _share_of_journey(play) if play.journey.entry else key


def _share_of_journey(play: PlayState) -> int:
    """The levels that are remembered, and this one as `restart` would lay it out."""
    shelf, journey = play.world.cache.get(_new_shelf), play.journey
    if shelf.journey[0] is not journey:
        snapshots, keys = dict(journey.left), {}
        if journey.entry and "restart" in keys_of(play.world, play.game).deciding.words:
            snapshots[play.number] = journey.entry
        for number, snapshot in snapshots.items():
            world = play.game.world(play.levels[(number - 1) % len(play.levels)], number=number, started=False)
            world.restore(snapshot)
            keys[number] = keys_of(world, play.game).key()
        shelf.journey = journey, number_of(frozenset(keys.items())) if keys else 0
    return shelf.journey[1]


class _FirstListeners(dict[type, int]):
    """For each type of event, the place in the order of the first system to which it can make a difference."""

    def __init__(self, world: World, deciding: Deciding) -> None:
        self._world, self._deciding = world, deciding

    def __missing__(self, event_type: type) -> int:
        place = self[event_type] = self._world.schedule.first_place(
            lambda system: self._minds(system, event_type)
        )
        return place

    def _minds(self, system: System, event_type: type) -> bool:
        deciding, needs = self._deciding, system.needs
        if not system.built_in:
            return event_type in system.on or event_type.__name__ in deciding.words
        if system.name == "rules":
            return deciding.listens_for(_TRIGGERS.get(event_type, ""))
        if system.name == "collision":
            return event_type is Moved and deciding.minds_meetings
        may_run = needs is None or needs in deciding.components or self._world.resources.find(needs) is not None
        return may_run and event_type in system.on


class _Shape:
    """How to describe an entity that has these components."""

    def __init__(self, parts: Components, deciding: Deciding) -> None:
        classes = [cls for cls in parts if not is_cosmetic(cls) and (cls is not Start or deciding.beginnings)]
        classes.sort(key=lambda cls: cls.__name__)
        ignores_facing = Player in parts and AI not in parts and not deciding.facing
        self.readers = [(cls, _reader(cls, deciding)) for cls in classes]
        if ignores_facing and Velocity in parts:
            self.readers = [(cls, read) for cls, read in self.readers if cls is not Velocity]
            self.readers.append((Velocity, _without_facing))
        self.referring = any(map(_may_refer, classes))
        self.restless = not all(_reports_changes(parts[cls], deciding) for cls in classes)


def _reports_changes(component: object, deciding: Deciding) -> bool:
    """A rule says when it writes to a field, and a system does not."""
    cls = type(component)
    if cls is Position or _is_tag(cls) or (is_in_game_file(cls) and not deciding.has_python):
        return True
    return is_built_in(cls) and is_immutable(component)


def _may_refer(cls: type) -> bool:
    return not (cls in PLAIN or is_cosmetic(cls) or is_in_game_file(cls) or _is_tag(cls))


def _is_tag(cls: type) -> bool:
    return is_dataclass(cls) and not describe(cls).fields


def _reader(cls: type, deciding: Deciding) -> Reader:
    """It gives something that cannot change, and that says which class it is from."""
    if cls is Position or cls is Kind:
        return attrgetter("cell" if cls is Position else "name")
    if cls is Given:
        return lambda given: _spelt([list(given.since), given.ticks_left, list(given.beneath.values())])
    if not (cls in PLAIN or is_in_game_file(cls)):
        return _spelt
    names = [name for name in describe(cls).names if cls in PLAIN or deciding.variable(name)]
    return attrgetter("__class__.__name__", *names)
