from dataclasses import dataclass, field

from ecs_games import Game, Look, Moved, Phase, Player, component, resource, system


@dataclass
class Pail:
    litres: int = 0


@component
class Carrier:
    pail: Pail = field(default_factory=Pail)
    trail: list = field(default_factory=list)


@resource
class Well:
    litres: int = 2**60


@system(Phase.RULES)
def draw_water(world):
    for moved in world.events(Moved):
        carrier = world.get(moved.entity, Carrier)
        carrier.pail.litres += 2
        carrier.trail.append(moved.end)
        world.resource(Well).litres -= 2


game = Game(
    "well",
    id="sample-well",
    clock="turn",
    levels="@...\n",
    legend={"@": [Look("face"), Player(), Carrier()], ".": []},
    parts=[Well()],
)
