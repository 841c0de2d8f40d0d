"""The colours, shapes and sounds that every game can name."""

from typing import Literal, get_args

GROUND_SHAPES = frozenset({"cloth", "outline", "tile", "grass", "road", "water", "dirt", "ring"})
"""What has one of these shapes leaves its cell free. Replays depend on that, so the set is fixed."""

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

# An editor completes a name only from a Literal. A test keeps these in step with the colours and shapes.
BuiltInColor = Literal[
    "white", "silver", "gray", "slate", "black", "red", "maroon", "orange", "gold", "yellow", "lime", "green",
    "forest", "teal", "cyan", "sky", "blue", "navy", "purple", "magenta", "pink", "peach", "tan", "brown",
]  # fmt: skip
BuiltInShape = Literal[
    "block", "wall", "hedge", "brick", "box", "log", "bar", "rock", "ingot", "pill", "outline", "tile",
    "grass", "road", "water", "dirt", "ring", "dot", "circle", "diamond", "star", "heart", "key", "flag",
    "apple", "bomb", "flame", "arrow", "bolt", "face", "blank", "plate", "well", "slab", "cover", "flagged",
    "crossed", "mine", "disc", "crossed_disc", "medal", "socket", "round_gem", "square_gem", "triangle_gem",
    "lozenge_gem", "pointed_gem", "hexagon_gem", "snake_head", "snake", "maze", "chomper", "wilting", "ghost",
    "scared", "eyes", "flash", "cloth", "seam",
]  # fmt: skip
BuiltInSound = Literal[
    "eat", "chomp", "turn", "move", "push", "drop", "shoot", "hit", "boom", "power", "bonus", "clear", "life",
    "die", "win", "lose", "start", "select", "record",
]  # fmt: skip
SOUNDS: tuple[str, ...] = get_args(BuiltInSound)
