from parts import Fragile, Fuse

from ecs_games import Cue, Phase, Position, World, system


@system(Phase.RULES)
def explode(world: World) -> None:
    for bomb, position, fuse in world.query(Position, Fuse):
        fuse.ticks -= 1
        if fuse.ticks == 0:
            world.emit(Cue("burst", "orange", position.cell))
            world.emit(Cue("sound", "boom"))
            for victim in (bomb, *world.near(position, fuse.reach, Fragile)):
                world.despawn(victim)
