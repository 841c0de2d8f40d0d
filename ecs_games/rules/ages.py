"""How long ago each entity was made, for the rules that have both `who` and `after`."""

from ecs_games.core.world import World
from ecs_games.rules.rulebook import RuleMemory

_JUST_NOW = -1


def note_births(world: World, memory: RuleMemory) -> None:
    """Call it as a tick begins. Entities are numbered in the order made, so the new ones are a range."""
    births, next_entity = memory.births, world.entities.new_ids(0).start
    if memory.clock and memory.next_entity is not None:
        births.update(dict.fromkeys(range(memory.next_entity, next_entity), _JUST_NOW))
    memory.next_entity = next_entity
    if _JUST_NOW in births.values():
        alive = filter(world.exists, births)
        memory.births = {each: memory.clock if births[each] == _JUST_NOW else births[each] for each in alive}
        memory.delays = {
            (rule, each): ticks
            for (rule, each), ticks in memory.delays.items()
            if not each or world.exists(each)
        }


def note_rebirth(world: World, entity: int) -> None:
    """An entity's age starts again when it becomes another kind."""
    memory = world.resources.find(RuleMemory)
    if memory and memory.next_entity is not None:
        memory.births[entity] = _JUST_NOW
        memory.delays = {key: ticks for key, ticks in memory.delays.items() if key[1] != entity}


def age_of(memory: RuleMemory, entity: int) -> int:
    """In ticks of play."""
    birth = memory.births.get(entity, 0)
    is_new = birth == _JUST_NOW or (memory.next_entity is not None and entity >= memory.next_entity)
    return 0 if is_new else memory.clock - birth
