"""Word the engine's messages for someone who has no command line, and sees only a project's own files."""

import re

from ecs_games.loading.finding import SHIPPED

_FOLDERS = re.compile(
    "|".join([re.escape(f"{SHIPPED.as_posix()}/"), r"(?:\.\./|/)[\w./-]*?(?:site-packages|python\d+\.zip)/"])
)
_COMMAND = re.compile(r"\becs-games [a-z]+|\B--[a-z]{3,}|\bpip install|\bgit lfs")
_QUOTED = re.compile(r'"[^"]*"')


def without_paths(text: str, folder: str) -> str:
    return _FOLDERS.sub("", text.replace(f"{folder}/", ""))


def advice(message: str, folder: str) -> str:
    """A message is a fault and then remedies, parted by semicolons. Those that need a command are left out."""
    fault, *remedies = without_paths(message, folder).split("; ")
    return "; ".join([fault, *(each for each in remedies if not _COMMAND.search(_QUOTED.sub("", each)))])
