"""What the studio shows of the engine's messages and a project's output."""

import io
import re

from ecs_games.loading.finding import SHIPPED

_FOLDERS = re.compile(
    "|".join([re.escape(f"{SHIPPED.as_posix()}/"), r"(?:\.\./|/)[\w./-]*?(?:site-packages|python\d+\.zip)/"])
)
_COMMAND = re.compile(r"\becs-games [a-z]+|\B--[a-z]{3,}|\bpip install|\bgit lfs")
_QUOTED = re.compile(r'"[^"]*"')
_MOST_CHARACTERS = 20_000


def without_paths(text: str, folder: str) -> str:
    return _FOLDERS.sub("", text.replace(f"{folder}/", ""))


def for_studio(message: str, folder: str) -> str:
    """Reword "fault; remedy; remedy" for someone who has no command line, and sees only the project's files."""
    fault, *remedies = without_paths(message, folder).split("; ")
    return "; ".join([fault, *(each for each in remedies if not _COMMAND.search(_QUOTED.sub("", each)))])


class Output(io.TextIOBase):
    """What a project prints. Only the end is kept, so that a `print` in every tick costs little."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text
        if len(self.text) > 2 * _MOST_CHARACTERS:
            self.text = self.text[-_MOST_CHARACTERS:]
        return len(text)
