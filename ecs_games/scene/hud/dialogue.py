"""What there is to read: the pages of `tell`, and the message log."""

import textwrap
from collections.abc import Callable

from ecs_games.components import Dialogue, MessageLog, Player, Position
from ecs_games.core.world import World
from ecs_games.rules.effects.verbs import log
from ecs_games.rules.rulebook import Rulebook
from ecs_games.scene.scene import Log, Speech

PAGE_COLUMNS, _PAGE_ROWS = 44, 4
_LOG_ROWS = 3


def wrapped(text: str, columns: int) -> list[str]:
    """All of it, broken at its own line ends, then at spaces, and within a word only if it must be."""
    return [row for line in text.splitlines() for row in textwrap.wrap(line, max(columns, 1)) or [""]]


def pages_of(world: World, reword: Callable[[str], str] = str) -> list[str]:
    """They are the same at every size of screen. A blank line begins a new one."""
    dialogue, pages = world.resources.find(Dialogue), []
    for text in dialogue.texts if dialogue else ():
        for passage in reword(text).split("\n\n"):
            rows = wrapped(passage.strip(), PAGE_COLUMNS)
            pages += ["\n".join(rows[at : at + _PAGE_ROWS]) for at in range(0, len(rows), _PAGE_ROWS)]
    return pages


def speech_of(world: World, page: int = 0, reword: Callable[[str], str] = str) -> Speech | None:
    pages = pages_of(world, reword)
    if page >= len(pages):
        return None
    rows = tuple(position.y for _, position, _ in world.query(Position, Player))
    return Speech(pages[page], page + 1, len(pages), rows)


def log_of(world: World) -> Log:
    messages = world.resources.find(MessageLog)
    rows = _LOG_ROWS if messages or world.cache.get(_has_log_rule) else 0
    return Log(messages.entries[-rows:] if messages else (), rows)


def _has_log_rule(world: World) -> bool:
    book = world.resources.find(Rulebook) or Rulebook()
    return any(call.effect is log for rule in book.rules for call in rule.calls)
