"""The studio in one tab. The script makes requests by name, and each reply says what has changed."""

import base64
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from ecs_games.frontends.web.studio.completion import Completer
from ecs_games.frontends.web.studio.messages import Output
from ecs_games.frontends.web.studio.open_project import TYPING_PAUSE_SECONDS, OpenProject
from ecs_games.frontends.web.studio.project_manager import Answer, ProjectManager
from ecs_games.frontends.web.studio.projects.history import TYPING
from ecs_games.frontends.web.studio.projects.names import RefusedError, may_run, suffix_of
from ecs_games.frontends.web.studio.projects.project import Project
from ecs_games.frontends.web.studio.projects.storage import BrowserStorage, Storage
from ecs_games.frontends.web.studio.running.pictures import Pictures
from ecs_games.frontends.web.studio.running.preview import Preview
from ecs_games.frontends.web.studio.running.watchdog import Heartbeat
from ecs_games.frontends.web.studio.sharing import page_of, summary, zip_of
from ecs_games.loading.problems import LoadError
from ecs_games.shell.console import Console

_MOST_PROBLEMS = 50
_IN_BACKGROUND = ("poll", "retry", "refresh")
"""Any other request ends a stroke that is under way, and keeps it."""
_AGENT = re.compile(r"^def agent\(", re.MULTILINE)


class Studio:
    def __init__(
        self,
        console: Console,
        home: Path,
        games: list[dict[str, Any]],
        storages: tuple[BrowserStorage, BrowserStorage],
        decoded: dict[bytes, Any],
    ) -> None:
        """`home` holds what `export/studio` gathered. `storages` are the tab's and the browser's."""
        tab, browser = storages
        self._home, self._storage, self._preview = home, Storage(browser), Preview(console)
        self._manager = ProjectManager(self._storage, tab, games, self._preview, home)
        self._completer = Completer(json.loads((home / "vocabulary.json").read_bytes()))
        self._heartbeat, self._output = Heartbeat(browser), Output()
        self.pictures = Pictures(decoded)
        projects = self._manager.projects
        self._frozen = set(filter(self._heartbeat.has_frozen, projects.names()))
        for name in self._frozen:
            # So that nothing runs its Python by the way, as adding a level or making a copy would.
            projects.set_trust(projects.open(name), False)
        self._is_visible = True
        self._sent_state: Answer = {}
        self._in_editor: tuple[Project, str, str | None] | None = None
        """The project, file and text that the script's editor has."""

    @property
    def opened(self) -> OpenProject:
        return self._manager.opened

    @contextmanager
    def frame(self, seconds: float, has_input: bool) -> Iterator[None]:
        """Wraps each frame of the console. It updates the preview, and catches output and errors."""
        opened, preview = self.opened, self._preview
        with redirect_stdout(self._output), redirect_stderr(self._output):
            try:
                if opened.is_due(seconds, has_input):
                    self._update_preview()
                preview.trace.watch(preview.game_page.play if preview.game_page else None)
                yield
                opened.after_frame()
            except BaseException as error:
                # Even `exit()` in a game's Python must leave the studio running.
                opened.fail(error)

    def _update_preview(self) -> None:
        opened = self.opened
        if self._why_held():
            opened.hold("Not running", "This project's Python runs only when you say so.")
        elif not self.pictures.undecoded(opened.project.files):
            self._output.text = ""
            opened.update_preview()

    def _why_held(self) -> str:
        """Why the project's Python may not run until the user agrees, or "" if it may."""
        project = self.opened.project
        if project.name in self._frozen:
            return "This project's Python was running when its tab stopped. Look for a loop that never ends."
        if files := self._manager.projects.untrusted_files(project):
            return (
                f"This project has Python from a file: {', '.join(files[:6])}. It could read or change all "
                "your projects in this browser. You can read it first. Do you trust it, and want to run it?"
            )
        return ""

    def ask(self, request: str, details: str = "[]") -> str:
        """The request is a method, here or of the ProjectManager, whose name begins with `do_`."""
        owner = self if hasattr(self, f"do_{request}") else self._manager
        if request not in _IN_BACKGROUND and (page := self._preview.paint_page):
            page.interrupt()
            page.keep_stroke()
        try:
            answer = getattr(owner, f"do_{request}")(*json.loads(details)) or {}
        except RefusedError as error:
            answer = {"refusal": str(error)}
        except LoadError as error:
            answer = {"refusal": self.opened.reworded(error.problems[0].message)}
        self._manager.update_bookmark()
        state = self._state()
        changes = {name: value for name, value in state.items() if self._sent_state.get(name, ...) != value}
        self._sent_state = state
        if self._is_visible and not state["held"] and any(map(may_run, state["files"])):
            self._heartbeat.beat(state["project"])
        else:
            self._heartbeat.stop()
        return json.dumps({"changes": changes | self._news(), "answer": answer})

    def _state(self) -> Answer:
        opened = self.opened
        project, file, starter = opened.project, opened.file, self._manager.projects.starter_of(opened.project)
        game_file = opened.loader.game_file
        problems = sorted(
            [*opened.problems, *self.pictures.problems(project.files)], key=lambda it: it.severity
        )
        return {
            "project": project.name,
            "guide": starter.guide if starter else "",
            "files": sorted(project.files, key=lambda name: (name != game_file, "/" in name)),
            "file": file,
            "isLevel": opened.loader.is_level(file),
            "isAgent": suffix_of(file) == ".py" and bool(_AGENT.search(project.text(file) or "")),
            "mode": opened.mode,
            "version": opened.version,
            "canUndo": opened.can_undo,
            "canRedo": opened.can_redo,
            "problems": [
                (opened.file_of(each), *each.spot[1:], each.severity, opened.reworded(each.message))
                for each in problems[:_MOST_PROBLEMS]
            ],
            "crash": opened.crash,
            "output": self._output.text,
            "trace": self._preview.trace.lines(),
            "held": self._why_held(),
            "unsaved": self._storage.why_unsaved,
            "undecoded": len(self.pictures.undecoded(project.files)),
        }

    def _news(self) -> Answer:
        """The editor's text, unless the script has it already, and any notice."""
        opened, news = self.opened, Answer()
        now = opened.project, opened.file, opened.project.text(opened.file)
        if now != self._in_editor:
            self._in_editor, news["text"] = now, now[2]
        if opened.notice:
            news["notice"], opened.notice = opened.notice, ""
        return news

    def next_picture(self) -> bytes | None:
        return next(iter(self.pictures.undecoded(self.opened.project.files)), None)

    # What the script may ask

    def do_poll(self) -> None:
        """Every reply says what has changed, and this asks for no more than that."""

    def do_retry(self) -> None:
        if self._storage.why_unsaved:
            self._storage.retry()
            self._manager.do_refresh()

    def do_visible(self, is_visible: bool) -> None:
        self._is_visible = is_visible
        self._storage.retry()

    def do_write(self, text: str) -> None:
        """It goes to the file that the editor has, even if another has been opened since."""
        if self._in_editor and self._in_editor[2] is not None:
            project, file, base = self._in_editor
            project.write(file, text, base or "", TYPING)
            self._in_editor = project, file, text
            self.opened.sync(TYPING_PAUSE_SECONDS)

    def do_undo(self) -> None:
        self.opened.undo()

    def do_redo(self) -> None:
        self.opened.undo(redo=True)

    def do_history(self) -> Answer:
        opened = self.opened
        return {"steps": [step[:2] for step in reversed(opened.project.history(opened.file).undos)]}

    def do_earlier(self, steps_back: int) -> Answer:
        opened = self.opened
        texts = opened.project.history(opened.file).earlier_texts()
        return {"text": next((text for at, text in enumerate(texts) if at == steps_back), "")}

    def do_restore(self, text: str) -> None:
        opened = self.opened
        opened.project.write(opened.file, text, opened.project.text(opened.file) or "", "Restoring")
        opened.sync()

    def do_play(self) -> None:
        opened = self.opened
        opened.open(opened.file, "play")
        opened.reload()

    def do_paint(self, line: int = 1) -> None:
        self.opened.paint_at(line)

    def do_watch(self) -> None:
        opened = self.opened
        opened.open(opened.file, "agent")
        opened.reload()

    def do_allow(self) -> None:
        opened = self.opened
        self._manager.projects.set_trust(opened.project, True)
        self._frozen.discard(opened.project.name)
        opened.reload()

    def do_trace(self, is_on: bool) -> None:
        self._preview.trace.is_on = is_on

    def do_complete(self, before: str) -> Answer:
        opened = self.opened
        return {"options": self._completer.suggest(opened.file, before, opened.loader.game)}

    def do_test(self) -> Answer:
        if self._why_held():
            raise RefusedError("Tests are Python too. Choose Run the Python first.")
        # pytest takes a while to import, and many users never need it.
        from ecs_games.frontends.web.studio.running.pytest_runner import run_tests

        project = self.opened.project
        return {"tests": run_tests(project.folder, project.files, self._home)}

    def do_content(self) -> Answer:
        opened = self.opened
        return {"content": base64.b64encode(opened.project.files.get(opened.file, b"")).decode()}

    def do_sharing(self) -> Answer:
        """What has just been typed is loaded first, so that the warning is about what is shared."""
        with self.frame(TYPING_PAUSE_SECONDS, has_input=False):
            pass
        return summary(self.opened, self._manager.projects, bool(self._why_held()))

    def do_folder(self) -> Answer:
        return {"zip": zip_of(self.opened)}

    def do_page(self) -> Answer:
        return page_of(self.opened)
