"""The shapes, colours and sounds that every game can name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ShapeFacts:
    ground: bool = False
    joins: bool = False
    """Drawn as one piece with its like in the cells around."""
    turns: bool = False
    frames: int = 1
    rate: float = 0.0
    loops: bool = True
    only_moving: bool = False
    """Animated only while it moves."""


SHAPES = {
    "block": ShapeFacts(),
    "wall": ShapeFacts(joins=True),
    "maze": ShapeFacts(joins=True),
    "brick": ShapeFacts(),
    "box": ShapeFacts(),
    "flash": ShapeFacts(frames=6, rate=20, loops=False),
    "cloth": ShapeFacts(ground=True),
    "seam": ShapeFacts(joins=True),
    "log": ShapeFacts(),
    "outline": ShapeFacts(ground=True),
    "tile": ShapeFacts(ground=True),
    "grass": ShapeFacts(ground=True),
    "road": ShapeFacts(ground=True),
    "water": ShapeFacts(ground=True, frames=4, rate=3),
    "dirt": ShapeFacts(ground=True),
    "bar": ShapeFacts(),
    "dot": ShapeFacts(),
    "circle": ShapeFacts(),
    "ring": ShapeFacts(ground=True),
    "diamond": ShapeFacts(),
    "star": ShapeFacts(),
    "heart": ShapeFacts(),
    "key": ShapeFacts(),
    "flag": ShapeFacts(),
    "apple": ShapeFacts(),
    "rock": ShapeFacts(),
    "bomb": ShapeFacts(frames=2, rate=6),
    "flame": ShapeFacts(frames=2, rate=12),
    "arrow": ShapeFacts(turns=True),
    "bolt": ShapeFacts(turns=True),
    "face": ShapeFacts(turns=True),
    "chomper": ShapeFacts(turns=True, frames=4, rate=24, only_moving=True),
    "wilting": ShapeFacts(frames=12, rate=8, loops=False),
    "ghost": ShapeFacts(turns=True, frames=2, rate=7.5),
    "scared": ShapeFacts(frames=2, rate=7.5),
    "eyes": ShapeFacts(turns=True),
    "snake_head": ShapeFacts(turns=True),
    "snake": ShapeFacts(),
}

COLORS = {
    "white": "#f4f4f8",
    "silver": "#c3c8d4",
    "gray": "#7c8496",
    "slate": "#414a63",
    "black": "#14151c",
    "red": "#f5413d",
    "maroon": "#96282f",
    "orange": "#ff9f38",
    "gold": "#f7c531",
    "yellow": "#ffe83b",
    "lime": "#9be546",
    "green": "#3fbf5f",
    "forest": "#1f7040",
    "teal": "#1fb5a5",
    "cyan": "#3ee0f0",
    "sky": "#7dbcff",
    "blue": "#3d62ff",
    "navy": "#1c2f86",
    "purple": "#a857f0",
    "magenta": "#ec4fd0",
    "pink": "#ffa6dc",
    "peach": "#ffc9a8",
    "tan": "#d2a56d",
    "brown": "#8d5a34",
}

SOUNDS = (
    *("eat", "chomp", "turn", "move", "push", "drop", "shoot", "hit", "boom"),
    *("power", "bonus", "clear", "life", "die", "win", "lose", "start", "select"),
)
