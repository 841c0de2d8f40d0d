from parts import Ledger, Satchel, Skittish

from ecs_games import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Blocked,
    Firing,
    Kind,
    Moved,
    Phase,
    Position,
    Velocity,
    effect,
    system,
)


@system(Phase.START)
def tip(world):
    world.variables["score"] += world.random.below(10)


@system(Phase.THINK, needs=Skittish)
def scurry(world):
    for _, position, velocity, _ in world.query(Position, Velocity, Skittish):
        ways = [
            (x, y) for x, y in (UP, LEFT, DOWN, RIGHT) if not world.solid_at(position.x + x, position.y + y)
        ]
        if ways:
            velocity.heading = world.random.choice(ways)


@system(Phase.MOVE)
def remember(world):
    for step in world.events(Moved):
        if satchel := world.find(step.entity, Satchel):
            satchel.cells = [*satchel.cells, step.end][-satchel.room :]


@system(Phase.RULES, last=True)
def audit(world):
    scores = world.resource(Ledger).scores
    if world.variables["score"] not in scores:
        scores.append(world.variables["score"])


@system(Phase.RULES, on=Blocked)
def charge(world):
    ledger = world.resource(Ledger)
    for bump in world.events(Blocked):
        if world.matches(bump.entity, "porter"):
            ledger.bumps += 1
            world.variables["score"] += ledger.toll


@effect
def stow(firing: Firing, worth: int = 1):
    world = firing.world
    haul, name = world.get(firing.entity, Satchel).haul, world.get(firing.other, Kind).name
    haul[name] = haul.get(name, 0) + worth
    world.variables["score"] += haul[name]
