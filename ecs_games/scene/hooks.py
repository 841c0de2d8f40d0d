"""The hooks by which a pack changes how its entities are drawn."""

from ecs_games.core.hooks import Hook


class Fidgets(Hook):
    """`(world, entity, seconds)` gives dx and dy, how far from its place to draw it, and the way it faces."""

    sort = "fidgets"


class MadeOf(Hook):
    """`(world, entity)` gives a kind's name for each cell of its footprint, which then looks like that kind."""

    sort = "made of"
