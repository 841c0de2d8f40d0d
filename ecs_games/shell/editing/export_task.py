"""Export a draft as a web page. The `export` command does it in another process, so the editor goes on."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.editing.files.library import first_free


class ExportTask:
    def __init__(self, document: Document) -> None:
        """The page goes in the current folder, under a name that is free."""
        game, stem = document.game, document.path.stem
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        self.page = first_free(Path(f"{name}.html").absolute() for name in names)
        arguments = [str(game.path.absolute()) if game.path else game.name, f"--index={document.index}"]
        pool = ThreadPoolExecutor(1)
        self._result = pool.submit(self._export, arguments, document.path.name, document.written().text)
        pool.shutdown(wait=False)

    def outcome(self) -> str | None:
        """A message for the author, or None while the export is running."""
        return self._result.result() if self._result.done() else None

    def _export(self, arguments: list[str], name: str, text: str) -> str:
        try:
            with tempfile.TemporaryDirectory() as folder:
                (level := Path(folder, name)).write_bytes(text.encode())
                # With -P, a file in the current folder cannot stand in for a module.
                command = [sys.executable, "-P", "-X", "utf8", "-m", "ecs_games", "export", *arguments]
                command += [f"--level={level}", f"--output={self.page}"]
                done = subprocess.run(
                    command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False
                )
        except OSError as error:
            return f"Not exported: {error.strerror}"
        if done.returncode == 0:
            return f"Exported as {self.page}"
        lines = done.stderr.strip().splitlines()
        return f"Not exported: {lines[-1] if lines else 'it was stopped'}"
