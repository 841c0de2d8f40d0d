"""The colours and sounds that every game can name, and the shapes that count as ground."""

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

SOUNDS = (
    *("eat", "chomp", "turn", "move", "push", "drop", "shoot", "hit", "boom"),
    *("power", "bonus", "clear", "life", "die", "win", "lose", "start", "select"),
)
