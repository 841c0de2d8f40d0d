import esper

from ecs_games import Phase, Position, Signal, Touched, component, state, system


@component
class Source:
    every: int = 30
    clock: int = state(0)
    made: list = state([])


@component
class Bubble:
    age: float = 0.0


@component
class Old:
    """About to burst."""


class Bubbling(esper.Processor):
    phase = Phase.THINK

    def process(self):
        for _, (position, source) in esper.get_components(Position, Source):
            source.clock += 1
            if source.clock % source.every == 0:
                source.made.append(esper.create_entity(Position(position.x, position.y), Bubble()))


class Ageing(esper.Processor):
    def process(self, seconds):
        for entity, bubble in sorted(esper.get_component(Bubble)):
            bubble.age += seconds
            if bubble.age > 1.5:
                esper.delete_entity(entity)
            elif bubble.age > 1 and not esper.has_component(entity, Old):
                esper.add_component(entity, Old())


@system(Phase.MOVE, needs=Bubble)
def drift(world):
    for entity, _ in world.query(Bubble):
        position = esper.component_for_entity(entity, Position)
        cell = (position.x + 1, position.y + world.random.below(3) - 1)
        if world.random.chance(0.1) and not world.solid_at(*cell):
            position.cell = cell


@system(Phase.RULES, on=Touched)
def splash(world):
    for touch in world.events(Touched):
        if world.matches(touch.first, "duck") and world.has(touch.second, Bubble):
            world.emit(Signal("splashed", touch.first))
