"""Move the players, what is attached to them and the state of their rules from one level to another."""

from dataclasses import dataclass, replace
from typing import Any

from ecs_games.board.floor import random_free_cell
from ecs_games.board.placing import is_crowded, nearest_room, put
from ecs_games.components import (
    Attached,
    Banner,
    Cell,
    Given,
    Leads,
    MessageLog,
    Player,
    Position,
    Shooter,
    Spawner,
    Start,
)
from ecs_games.components.declare import declaration_of
from ecs_games.components.description import describe
from ecs_games.components.travel import Course, OnThreshold
from ecs_games.core.errors import GameError, unknown
from ecs_games.core.events import Signal
from ecs_games.core.state.copying import duplicate, new_memo
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import World
from ecs_games.loading.levels.links import ANYWHERE
from ecs_games.rules.effects.gifts import class_given, end_gift
from ecs_games.rules.effects.travel import Atlas, Departs, Departure, Entrance
from ecs_games.rules.firing import Firing
from ecs_games.rules.hooks import OnPlace, Placement
from ecs_games.rules.rulebook import EDGE, Rulebook, RuleMemory


@dataclass(frozen=True, slots=True)
class Traveller:
    entity: int
    """Its id in the level that it left."""
    cell: Cell
    components: dict[type, Any]


def record_entrance(world: World) -> None:
    world.set_resource(Entrance(tuple(at.cell for _, at, _ in world.query(Position, Player))))


def leave_level(world: World, destination: World) -> tuple[list[Traveller], Snapshot]:
    """Return the travellers, and a snapshot of the level without them. The world itself is not changed."""
    whole = world.snapshot()
    travellers = remove_players(world, destination)
    memory, gone = world.resource(RuleMemory), {each.entity for each in travellers}
    memory.postponed = [each for each in memory.postponed if each.entity not in gone]
    # A level that has been won is not won again just by coming back to it.
    memory.may_win &= world.status != "won"
    world.set_resource(Departure())
    if course := world.resources.find(Course):
        course.asked_for = None
    emptied = world.snapshot()
    world.restore(whole)
    return travellers, emptied


def restore_level(world: World, snapshot: Snapshot, tick: int) -> None:
    """Restore a level at a later tick, as if no time had passed in it."""
    world.restore(snapshot)
    freeze = world.schedule.frozen_until - world.tick
    world.tick, world.status = tick, "playing"
    world.schedule.frozen_until = tick + freeze if freeze > 0 else 0


def carry_over(before: World, world: World, ids: dict[int, int], is_new: bool) -> None:
    """Carry over the log, the banner and the state of the rules that both levels have.

    So no rule fires twice for one cause. `ids` has each traveller's new id by its old one.
    """
    pairs = zip(before.resource(Rulebook).rules, world.resource(Rulebook).rules, strict=False)
    shared = {old.number for old, new in pairs if old.label == new.label}
    was, memory = before.resource(RuleMemory), world.resource(RuleMemory)
    if memory.next_entity is not None:
        # The travellers have new ids, but rules must not take them for new spawns.
        memory.next_entity = world.entities.new_ids(0).start
    held = {(rule, ids.get(who or 0)) for rule, who in was.holding if rule in shared and who in (None, *ids)}
    # A `when` of the new level's own may have become true during START, and must still fire for the players.
    memory.holding = frozenset(each for each in memory.holding if each[0] in shared or not is_new) | held
    memory.postponed += [
        replace(each, entity=ids[each.entity], other=None, cell=None, names=())
        for each in was.postponed
        if each.rule in shared and each.entity is not None and each.entity in ids
    ]
    if log := before.resources.find(MessageLog):
        # A remembered level's entries are in this log already.
        news = (world.resources.find(MessageLog) or MessageLog()).entries if is_new else ()
        world.set_resource(log.followed_by(*news))
    if (banner := before.resources.find(Banner)) and banner.until > world.tick:
        world.set_resource(replace(banner, verdict=""))


def remove_players(world: World, destination: World) -> list[Traveller]:
    """Despawn the players and what is attached to them, and return copies. Holders come first."""
    party = [entity for entity, _, _ in world.query(Position, Player)]
    for holder in party:
        party += [e for e, _, held in world.query(Position, Attached) if held.to == holder and e not in party]
    travellers, memo = [], new_memo()
    for entity in party:
        for let_go in Departs.of(world, entity):
            let_go(world, entity)
        for gift in list((world.find(entity, Given) or Given()).since):
            if (cls := class_given(world, gift)) and cls.__module__ != "tags":
                # A component that was given from Python need not be named in the next level's file.
                destination.component_types.setdefault(gift, cls)
            if gift not in destination.kinds and gift not in destination.component_types:
                end_gift(world, entity, gift)
        copies = {}
        for filed_as, part in world.entities.components(entity).items():
            if filed_as is not Position:
                copy = _as_declared_in(destination, duplicate(part, memo))
                # esper's `type_alias` files a component under another type than its own.
                copies[type(copy) if filed_as is type(part) else filed_as] = copy
        travellers.append(Traveller(entity, world.get(entity, Position).cell, copies))
    for entity in party:
        world.despawn(entity)
    return travellers


def _as_declared_in(world: World, component: Any) -> Any:
    """A level may add fields to a component of the game file's, which makes it another class there."""
    declaration = declaration_of(type(component))
    theirs = world.component_types.get(declaration.name) if declaration else None
    if theirs is None or theirs is type(component) or theirs.__module__ != "tags":
        return component
    shared = set(describe(theirs).names) & set(describe(type(component)).names)
    return theirs(**{name: getattr(component, name) for name in shared})


def place_players(world: World, travellers: list[Traveller], trip: Departure, origin: int) -> dict[int, int]:
    """Replace the level's own players with the travellers. Return their new ids by their old ones."""
    players = [each for each in travellers if Player in each.components]
    if not players:
        return {}
    cells = _arrival_cells(world, players, trip, origin)
    remove_players(world, world)
    ids: dict[int, int] = {}
    for each in travellers:
        cell = cells[min(players.index(each), len(cells) - 1)] if each in players else cells[0]
        [entity] = world.entities.new_ids()
        world.entities.create(entity, each.components | {Position: Position(*cell)})
        ids[each.entity] = entity
        for maker in filter(None, (world.find(entity, Shooter), world.find(entity, Spawner))):
            maker.made = ()  # type: ignore[attr-defined]
    for each in travellers:
        _put_in_place(world, ids[each.entity], ids, each in players)
    return ids


def _put_in_place(world: World, entity: int, ids: dict[int, int], is_player: bool) -> None:
    position, held = world.get(entity, Position), world.find(entity, Attached)
    if held and isinstance(held.to, int) and held.to in ids:
        world.add(entity, replace(held, to=ids[held.to]))
        (x, y), (dx, dy) = world.get(ids[held.to], Position).cell, held.offset or (0, 0)
        position.cell = (x + dx, y + dy)
    else:
        world.remove(entity, Attached)
        room = is_crowded(world, entity, position.cell) and nearest_room(world, entity, position.cell)
        put(world, entity, room or position.cell)
    world.add(entity, Start(position.cell))
    # Being placed in a cell does not count as touching what is there.
    world.space.arrivals.discard(entity)
    for on_place in OnPlace.of(world, entity):
        on_place(world, entity, Placement("go", {}))
    if is_player:
        world.add(entity, OnThreshold())
        world.emit(Signal("arrived", entity))


def _arrival_cells(world: World, players: list[Traveller], trip: Departure, origin: int) -> list[Cell]:
    """The named place, or if nothing is there, a door back, the level's own start, any door or a free cell."""
    if trip.place in (EDGE, "here"):
        way = trip.way if trip.place == EDGE else (0, 0)
        return [_across(world, each.cell, way) for each in players]
    named = Firing(world).cells(trip.place) if trip.place else []
    known = [*world.kinds, *ANYWHERE, *world.component_types]
    if trip.place and not named and not isinstance(trip.place, type) and trip.place not in known:
        raise GameError(unknown("place", trip.place, known))
    atlas, doors = world.resource(Atlas), world.query(Position, Leads)
    back = [at.cell for _, at, door in doors if atlas.number_of(door.to) == origin]
    own = list(world.resource(Entrance).cells)
    found = named or (back if trip.by_door else []) or own or back or [at.cell for _, at, _ in doors]
    return found or [random_free_cell(world) or (0, 0)]


def _across(world: World, cell: Cell, way: Cell) -> Cell:
    """The cell in the same row or column, at the edge that a traveller going this way enters by."""

    def along(at: int, step: int, size: int) -> int:
        return 0 if step > 0 else size - 1 if step < 0 else min(max(at, 0), size - 1)

    return along(cell[0], way[0], world.board.width), along(cell[1], way[1], world.board.height)
