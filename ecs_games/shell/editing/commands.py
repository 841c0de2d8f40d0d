"""The editor's commands, in the order of their buttons, and the keys that give them."""

from collections.abc import Container
from typing import NamedTuple


class Command(NamedTuple):
    caption: str
    key: str
    about: str
    icon: str = ""
    """Unless it is the one with the command's name."""


COMMANDS = {
    "play": Command("Play", "enter", "try the level, saved or not"),
    "save": Command("Save", "s", "write the file"),
    "undo": Command("Undo", "z", "take back a stroke"),
    "redo": Command("Redo", "y", "do it again"),
    "close": Command("Close", "q", "leave the editor"),
    "draw": Command("Draw", "d", "drag to paint"),
    "line": Command("Line", "l", "drag from end to end"),
    "box": Command("Box", "r", "drag out the edge of a rectangle"),
    "block": Command("Block", "b", "drag out a solid rectangle"),
    "fill": Command("Fill", "f", "paint a patch of like cells"),
    "spread": Command("Spread", "a", "lay the brush on all floor in reach"),
    "pick": Command("Pick", "i", "take the brush from a cell"),
    "mirror": Command("Mirror", "m", "paint both halves at once"),
    "pan": Command("Pan", "h", "drag to scroll"),
    "zoom": Command("Zoom", "k", "look closer, or stand back"),
    "select": Command("Select", "e", "drag out a part, then move it"),
    "cut": Command("Cut", "x", "copy the selection, and erase it"),
    "copy": Command("Copy", "c", "copy the selection"),
    "paste": Command("Paste", "v", "choose where the copy is to go"),
    "generate": Command("Invent", "n", "make a new level in place of this one"),
    "wider": Command("Wider", "shift+right", "add a column"),
    "narrower": Command("Narrow", "shift+left", "take a column away"),
    "taller": Command("Taller", "shift+down", "add a row"),
    "shorter": Command("Short", "shift+up", "take a row away"),
    "solve": Command("Solve", "w", "find a way to win, and show it"),
    "export": Command("Export", "f2", "write a web page that plays this level", "leave"),
}
TOOLS = ("draw", "line", "box", "block", "fill", "pick", "pan", "select", "paste")
RESIZES = {"wider": (1, 0), "narrower": (-1, 0), "taller": (0, 1), "shorter": (0, -1)}
BY_KEY = {command.key: name for name, command in COMMANDS.items()}


def shortcut_of(name: str, legend: Container[str]) -> str:
    """A letter of the legend picks its brush, and then the command is on Shift, or failing that on Ctrl."""
    key = COMMANDS[name].key
    if key not in legend:
        return key.title() if key.upper() not in legend else key
    return f"{'Ctrl' if key.upper() in legend else 'Shift'}+{key.upper()}"
