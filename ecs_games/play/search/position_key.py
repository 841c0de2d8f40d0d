"""The key of a position: equal for two moments only if the game can go on from them in just the same ways.

It is a 128-bit hash of the whole state, less what `relevance.py` has shown to make no difference. Each
entity has a hash of its own, so only those that may have changed are looked at again.
"""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from ecs_games import components as parts
from ecs_games.board.contacts import sharing_a_cell
from ecs_games.components import AI, Given, Player, Start, Velocity
from ecs_games.components.description import describe
from ecs_games.core import events
from ecs_games.core.event_queue import Batch
from ecs_games.core.events import Cancelled, Cue, Fired, Moved
from ecs_games.core.schedule.system import System
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import World, archive_of
from ecs_games.loading.language.legend import Legend
from ecs_games.play.search.relevance import Relevance, only_shows, relevance_in, survey
from ecs_games.play.search.spelling import Speller
from ecs_games.play.state import PlayState
from ecs_games.rules.ages import age_of
from ecs_games.rules.effects.travel import Atlas
from ecs_games.rules.rulebook import Postponed, Rulebook, RuleMemory
from ecs_games.systems.collision import collision
from ecs_games.systems.rules import rules

_RESOURCES_LEFT_OUT: tuple[type, ...] = (RuleMemory, Rulebook, Legend, parts.Gallery, Atlas)
"""RuleMemory goes into the key field by field. The others follow from the level's number."""
_SHOWN = (parts.Banner, parts.MessageLog, parts.Seen, parts.Dialogue)
"""What the player has been shown, and when. No rule reads them."""
_RECORDS_OF_ENTITIES = (Postponed, *(each for each in vars(events).values() if isinstance(each, type)))
_GONE = bytes(16)
_REPORTS = (Cue, Fired, Cancelled)
"""The events that no built-in system reads."""
_MOTION = [name for name in describe(Velocity).names if name not in ("last", "arrived")]


def _hash(text: bytes) -> bytes:
    return hashlib.blake2b(text, digest_size=16).digest()


class PositionKeys:
    """Works out the key of one world. It lives in that world's cache."""

    def __init__(self, world: World, relevance: Relevance) -> None:
        self.relevance, self._world, self._spell = relevance, world, Speller()
        self._changes = world.entities.watch()
        self._hashes: dict[int, bytes] = {}
        book = world.resources.find(Rulebook) or Rulebook()
        acting = [rule for rule in book.rules if relevance.is_opaque or not only_shows(rule)]
        self._rule_numbers = {rule.number for rule in acting}
        self._timers = [rule for rule in acting if rule.trigger in ("every", "after")]
        self._left_out = {world.component_types.get(name) for name in relevance.unread_components}
        self._left_out |= {Start} if relevance.only_pushing else set()
        self._first_listeners: dict[type, int] = {}

    def key(self, timeless: bool = False) -> int:
        """A `timeless` key leaves out what changes just because a turn has passed."""
        world, relevance, hashes = self._world, self.relevance, self._updated_hashes()
        memory, named = world.resources.find(RuleMemory) or RuleMemory(), list[int]()
        unfinished = [*self._unfinished(memory, named, timeless)]
        rest = [*self._general_state(memory, timeless), unfinished]

        # Whatever refers to an entity names it by its rank in age, which does not depend on the ids.
        entities = sorted(hashes.keys() | named)
        in_order = [hashes.get(each, _GONE) for each in entities]
        name_of: Callable[[int], object] = entities.index
        if relevance.ids:
            rest += str(entities), world.entities.esper.next_id
        elif relevance.only_pushing and not unfinished and len(world.entities.having(Velocity)) <= 1:
            # Here even age makes no difference, so two like crates may change places.
            in_order.sort()
            name_of = hashes.get
        holding = ((rule, who) for rule, who in memory.holding if rule in self._rule_numbers)
        rest.append({(rule, who and name_of(who)) for rule, who in holding if who is None or who in hashes})
        rest.append([*map(name_of, named)])
        if relevance.touches and not timeless:
            rest.append({*map(name_of, self._arrivals(all_count=bool(unfinished)))})
        return int.from_bytes(_hash(b"".join(in_order) + self._spell(rest).encode()))

    def _updated_hashes(self) -> dict[int, bytes]:
        """A dynamic entity's fields can be written with no record of it, so it is hashed again every time."""
        world, hashes = self._world, self._hashes
        world.entities.catch_up()
        for entity in self._changes.take().union(world.cache.get(archive_of).dynamic()):
            if world.exists(entity):
                hashes[entity] = _hash(" ".join(sorted(map(self._spell, self._components(entity)))).encode())
            else:
                hashes.pop(entity, None)
        return hashes

    def _components(self, entity: int) -> Iterator[object]:
        components, relevance = self._world.entities.components(entity), self.relevance
        for cls, component in components.items():
            if cls is Velocity and not relevance.facing and _only_steps(components):
                yield [getattr(component, name) for name in _MOTION]
            elif cls is Given and not relevance.tick:
                yield replace(component, since=dict.fromkeys(component.since, 0))
            elif cls not in self._left_out:
                yield component

    def _general_state(self, memory: RuleMemory, timeless: bool) -> Iterator[object]:
        """The state that belongs to no entity."""
        world, controls, relevance = self._world, self._world.controls, self.relevance
        yield (
            world.status,
            world.random.state,
            controls.waiting,
            controls.held and (controls.held, controls.repeat),
        )
        yield sorted(each for each in world.variables.items() if each[0] not in relevance.unread_variables)
        yield memory.may_win, memory.spent & self._rule_numbers, [*self._timer_phases(memory)]
        left_out = _RESOURCES_LEFT_OUT
        if relevance.tick and not timeless:
            yield world.tick, world.schedule.frozen_until, memory.clock
        else:
            left_out += _SHOWN
        yield " ".join(sorted(self._spell(each) for each in world.resources if type(each) not in left_out))
        if relevance.is_opaque:
            # Python can add systems as it goes.
            yield " ".join(each.name for each in world.schedule.systems if not each.built_in)
        # Of the plain systems, only the one that starts a fall may act just for having been woken.
        if not timeless and (relevance.plain_types is None or parts.Falls in relevance.plain_types):
            yield " ".join(world.schedule.save().asleep)

    def _timer_phases(self, memory: RuleMemory) -> Iterator[object]:
        """For each `every` and `after` rule, as much of the clock as decides when it fires."""
        for rule in self._timers:
            period = max(self._world.ticks(rule.subject), 1) if isinstance(rule.subject, float) else None
            if rule.trigger == "every":
                yield memory.clock % period if period else memory.clock
            else:
                ages = [age_of(memory, each) for each in self._world.entities()] if rule.who else [memory.clock]
                yield str([min(age, period or age) for age in ages])
                if not period:
                    yield str(
                        [memory.delays.get((rule.number, each)) for each in (None, *self._world.entities())]
                    )

    def _unfinished(self, memory: RuleMemory, named: list[int], timeless: bool) -> Iterator[object]:
        """Freezes, postponed rules and unread events. The entities that they refer to are added to `named`."""
        world = self._world
        if world.schedule.frozen:
            dialogue = world.resources.find(parts.Dialogue) or parts.Dialogue()
            yield world.schedule.frozen_until - world.tick, bool(dialogue.texts), dialogue.tick == world.tick
        for each in memory.postponed:
            yield self._without_ids(each, named)
        current, missed, has_thawed = world.events.save()
        for batch in () if timeless else filter(None, (current, None if has_thawed else missed)):
            if unheard := [(self._without_ids(event, named), by) for event, by in self._unheard(batch)]:
                yield batch is current, unheard, sorted(batch.heard.items())

    def _without_ids(self, record: Any, named: list[int]) -> object:
        """An event or a postponed rule, with its entities moved to `named`. An unknown class keeps its ids."""
        if type(record) not in _RECORDS_OF_ENTITIES:
            return record, str(self._world.entities())
        values: list[object] = [type(record)]
        for name in describe(type(record)).names:
            value = getattr(record, name)
            if name == "names":
                named += [entity for _, entity, _ in value if entity]
                value = [(word, bool(entity), cell) for word, entity, cell in value]
            elif name in ("entity", "other", "by", "first", "second") and type(value) is int:
                named.append(value)
                value = ()
            values.append(value)
        return values

    def _arrivals(self, all_count: bool) -> list[int]:
        """The arrivals that collision has yet to see. One that is alone in its cell has nothing to touch."""
        all_count |= self.relevance.plain_types is None
        return [each for each in self._world.space.arrivals if all_count or sharing_a_cell(self._world, each)]

    def _unheard(self, batch: Batch) -> list[tuple[object, int]]:
        """The events that were sent after the turn of a system that may read them."""
        places = self._first_listeners
        for cls in batch.sent.keys() - places.keys():
            places[cls] = self._world.schedule.first_place(partial(self._may_read, cls))
        by_name = sorted(batch.sent.items(), key=lambda row: row[0].__name__)
        return [(event, sender) for cls, sent in by_name for event, sender in sent if sender > places[cls]]

    def _may_read(self, event_type: type, system: System) -> bool:
        relevance, types = self.relevance, self.relevance.plain_types
        if relevance.is_opaque or event_type in _REPORTS:
            return relevance.is_opaque
        if types is None or system is rules:
            return True
        if system is collision:
            return event_type is Moved and relevance.touches
        return event_type in system.on and (system.needs is None or system.needs in types)


def _only_steps(components: Mapping[type, Any]) -> bool:
    return Player in components and components[Player].control == "step" and AI not in components


@dataclass
class _Cached:
    surveyed: Relevance | None = None
    keys: PositionKeys | None = None


_keys_of_snapshots: WeakKeyDictionary[Snapshot, int] = WeakKeyDictionary()


def _new_cached(_: World) -> _Cached:
    return _Cached()


def relevance_of(play: PlayState) -> Relevance:
    return _keys_of(play.world, play).relevance


def key_of(play: PlayState, timeless: bool = False) -> int:
    keys, journey = _keys_of(play.world, play), play.journey
    # The levels that are remembered count too, and so does this one as `restart` would lay it out.
    others = {**journey.remembered, play.number: journey.entry if keys.relevance.restarts else None}
    elsewhere = sorted((number, _key_of_level(play, number, each)) for number, each in others.items() if each)
    return int.from_bytes(_hash(ascii((keys.key(timeless), play.number, elsewhere)).encode()))


def _keys_of(world: World, play: PlayState) -> PositionKeys:
    cached = world.cache.get(_new_cached)
    cached.surveyed = cached.surveyed or survey(play.game, tuple(play.levels))
    relevance = relevance_in(world, cached.surveyed)
    if cached.keys is None or cached.keys.relevance != relevance:
        cached.keys = PositionKeys(world, relevance)
    return cached.keys


def _key_of_level(play: PlayState, number: int, snapshot: Snapshot) -> int:
    if snapshot not in _keys_of_snapshots:
        world = play.game.world(play.levels[(number - 1) % len(play.levels)], number=number, started=False)
        world.restore(snapshot)
        if number != play.number:
            # Whoever comes back brings every variable along.
            world.variables.clear()
        _keys_of_snapshots[snapshot] = _keys_of(world, play).key()
    return _keys_of_snapshots[snapshot]
