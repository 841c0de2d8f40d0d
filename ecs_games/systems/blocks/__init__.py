"""Falling pieces: dealing, turning, dropping, locking and clearing."""

from ecs_games.components import blocks as components
from ecs_games.core.pack import Pack
from ecs_games.systems.blocks import (
    dealing,
    drawing,
    dropping,
    locking,
    matching,
    press_order,
    rotation,
    rows,
    shapes,
    stacker,
)

BLOCKS = Pack(
    "blocks",
    *(components, drawing, shapes, stacker),
    *(press_order, dealing, rotation, dropping, locking, rows, matching),
    signals=(
        *("rotated", "dropped", "held", "locked", "cleared", "difficult", "spin_cleared"),
        *("cascaded", "settled", "level_up", "topped_out"),
    ),
)
