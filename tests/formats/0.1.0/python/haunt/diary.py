from ecs_games import Kind, Phase, Position, Respawned, component, resource, state, system
from ecs_games.components import Eaten, Frightened


@component
class Diary:
    nearest: dict = state({})


@resource
class Tally:
    frightened: int = state(0)
    eaten: list = state([])
    deaths: int = state(0)


@system(Phase.RULES, needs=Diary, while_frozen=True)
def keep_diary(world):
    tally = world.resource(Tally)
    tally.frightened += len(world.query(Frightened))
    tally.eaten += [kind.name for _, kind, _ in world.query(Kind, Eaten) if kind.name not in tally.eaten]
    tally.deaths += sum(world.matches(event.entity, "pacman") for event in world.events(Respawned))
    for _, position, diary in world.query(Position, Diary):
        for ghost in world.near(position, 2, "ghost"):
            diary.nearest[world.get(ghost, Kind).name] = world.tick
