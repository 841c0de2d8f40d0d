from components import Fragile, Fuse
from ecs_games import Phase, Position, World, effects, system


@system(Phase.RULES)
def explode(world: World) -> None:
    for bomb, position, fuse in world.query(Position, Fuse):
        fuse.ticks -= 1
        if fuse.ticks == 0:
            effects.burst(world, "orange", at=bomb)
            effects.sound(world, "boom")
            for victim in (bomb, *world.near(position, fuse.reach, Fragile)):
                world.despawn(victim)
