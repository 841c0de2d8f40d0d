"""Free motion: bodies that move between the cells, at any angle. Their geometry is in `board/bodies`."""

from ecs_games.components import bodies as components
from ecs_games.core.pack import Pack
from ecs_games.systems.bodies import (
    contacts,
    control,
    drawing,
    effects,
    free_motion,
    inspecting,
    placing,
    platforming,
    validation,
)

BODIES = Pack(
    "bodies",
    *(components, effects, drawing, inspecting, validation),
    *(control, platforming, free_motion, placing, contacts),
    signals=("jumped",),
)
