"""What lasts from level to level: the levels that were left, and the way in which this one was entered."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ecs_games.components import Banner, MessageLog, Player, Position
from ecs_games.components.travel import Course
from ecs_games.core.state.snapshot import Snapshot
from ecs_games.core.world import World
from ecs_games.play.travellers import Traveller, take_out
from ecs_games.rules.effects.travel import Departure, Entrance
from ecs_games.rules.rulebook import Rulebook, RuleMemory


class Arrival(NamedTuple):
    """What was carried into a level."""

    tick: int = 0
    variables: Mapping[str, int] = {}
    held: tuple[str, ...] = ()
    with_players: bool = False
    """The players came from the level before, and are not this level's own."""


@dataclass(frozen=True, slots=True)
class Journey:
    """It never changes, so moments and clones share it."""

    left: Mapping[int, Snapshot] = field(default_factory=dict)
    """The levels that are remembered, by number, without their players."""
    entry: Snapshot | None = None
    """This level as it was come to, for `restart`. None if laying it out gives the same."""
    arrival: Arrival = field(default_factory=Arrival)


def note_entrance(world: World) -> None:
    world.set_resource(Entrance(tuple(at.cell for _, at, _ in world.query(Position, Player))))


def pack_up(world: World, bound_for: World) -> tuple[list[Traveller], Snapshot]:
    """Those who leave, and the level as it will be found again. The world itself is left as it was."""
    whole = world.snapshot()
    travellers = take_out(world, bound_for)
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


def reopen(world: World, snapshot: Snapshot, tick: int) -> None:
    """No time has passed in it meanwhile."""
    world.restore(snapshot)
    freeze = world.schedule.frozen_until - world.tick
    world.tick, world.status = tick, "playing"
    world.schedule.frozen_until = tick + freeze if freeze > 0 else 0


def carry_on(before: World, world: World, ids: dict[int, int], is_new: bool) -> None:
    """The rules that both levels have go on where they were, so that none fires twice for one cause."""
    pairs = zip(before.resource(Rulebook).rules, world.resource(Rulebook).rules, strict=False)
    shared = {old.number for old, new in pairs if old.label == new.label}
    was, memory = before.resource(RuleMemory), world.resource(RuleMemory)
    if memory.next_entity is not None:
        # Those who have come are not newly made, though their numbers are new.
        memory.next_entity = world.entities.new_ids(0).start
    held = {(rule, ids.get(who or 0)) for rule, who in was.holding if rule in shared and who in (None, *ids)}
    # A level's own `when` may have come true before anyone was there to see it.
    memory.holding = frozenset(each for each in memory.holding if each[0] in shared or not is_new) | held
    memory.postponed += [
        replace(each, entity=ids[each.entity], other=None, cell=None, names=())
        for each in was.postponed
        if each.rule in shared and each.entity is not None and each.entity in ids
    ]
    if log := before.resources.find(MessageLog):
        # A level that was remembered has only old news, which is in this log already.
        news = (world.resources.find(MessageLog) or MessageLog()).entries if is_new else ()
        world.set_resource(log.followed_by(*news))
    if (banner := before.resources.find(Banner)) and banner.until > world.tick:
        world.set_resource(replace(banner, verdict=""))
