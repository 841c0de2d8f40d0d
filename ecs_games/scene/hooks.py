"""The hooks by which a pack changes how its entities are drawn and described."""

from ecs_games.core.hooks import Hook


class Fidgets(Hook):
    """`(world, entity, seconds)` gives dx and dy, how far from its place to draw it, and the way it faces."""

    sort = "fidgets"


class MadeOf(Hook):
    """`(world, entity)` gives a kind's name for each cell of its footprint, which then looks like that kind."""

    sort = "made of"


class SpriteStyle(Hook):
    """`(canvas, entity, look, sprites)` gives the sprites to draw in place of these."""

    sort = "sprite style"


class Describe(Hook):
    """`(world, entity)` gives lines for the inspector, each as a name and its value in words."""

    sort = "describe"
