"""The open project: its open file, and the preview that follows each change to it."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from ecs_games.frontends.web.studio.messages import for_studio
from ecs_games.frontends.web.studio.projects.names import free_level_name
from ecs_games.frontends.web.studio.projects.project import Project
from ecs_games.frontends.web.studio.running.loader import Loader, problems_of, text_of_level
from ecs_games.frontends.web.studio.running.preview import Preview
from ecs_games.frontends.web.studio.running.workspace import Workspace
from ecs_games.loading.problems import LoadError, Problem, in_order
from ecs_games.play.playthrough import Playthrough

Mode = Literal["play", "paint", "agent"]
TYPING_PAUSE_SECONDS = 0.4


class OpenProject:
    def __init__(self, project: Project, file: str, preview: Preview, home: Path) -> None:
        self.project, self._preview = project, preview
        self.workspace = Workspace(home, project.folder)
        self.loader = Loader(self.workspace)
        self.file = file
        self.mode: Mode = "play"
        self.notice = ""
        """A message that the studio has yet to show."""
        self.version = 0
        """Counts the changes to the files."""
        self.can_undo = self.can_redo = False
        self._index = 1
        """Which of the file's levels is painted."""
        self._changed: set[str] = set()
        self._wait: float | None = 0.0
        """Seconds until the preview is brought up to date, or None if it is."""
        self._failure: list[Problem] = []
        self._crash: list[str] = []
        self.sync()

    @property
    def problems(self) -> list[Problem]:
        page = self._preview.paint_page
        if page and page.file == self.file and page.checker.up_to_date and self._wait is None:
            self.loader.set_problems_of(self.file, page.checker.problems)
        return in_order([*self.loader.problems, *self._failure])

    def sync(self, wait: float = 0.0) -> None:
        """Call this after any change to the project. The preview is brought up to date `wait` seconds later."""
        files = self.project.files
        if changed := self.workspace.update(files):
            self._changed |= changed
            self.version += 1
            self._wait = wait
        if self.file not in files:
            self.open(self.loader.game_file if self.loader.game_file in files else next(iter(files), ""))
        history = self.project.history(self.file)
        self.can_undo, self.can_redo = bool(history.undos), bool(history.redos)

    def open(self, file: str, mode: Mode | None = None, index: int = 1) -> None:
        before, self.file, self._index = (self._subject, self.mode, self._index), file, index
        self.mode = mode or ("paint" if self.mode == "paint" and self.loader.is_level(file) else "play")
        if (self._subject, self.mode, index) != before:
            self.reload()
        if file in self.project.files:
            self.sync()

    def reload(self) -> None:
        self._wait = 0.0

    @property
    def _subject(self) -> str:
        """The file that the preview is of, or "" for the whole game. While it is the same, the game runs on."""
        return self.file if self.mode != "play" or self.loader.is_level(self.file) else ""

    def is_due(self, seconds: float, has_input: bool) -> bool:
        """Whether the preview should now be brought up to date."""
        page = self._preview.paint_page
        if self._wait is None or (page and page.tools.is_down):
            return self._preview.is_empty
        self._wait -= seconds
        # A stroke must land on the newest text.
        return self._wait <= 0 or self._preview.is_empty or (self.mode == "paint" and has_input)

    def hold(self, title: str, words: str) -> None:
        """Show these words, and load nothing."""
        self._wait = None
        self._preview.say(title, words)

    def update_preview(self) -> None:
        """Load what has changed, and show it. After a mistake, the last game that loaded plays on."""
        changed, self._changed, self._wait, self._failure = self._changed, set(), None, []
        loader, preview = self.loader, self._preview
        try:
            selection = loader.load(changed, self.file)
            if self.mode == "paint" and loader.game:
                preview.paint(loader.game, self.file, self._index, self)
            elif selection := selection or (None if self._is_playing else loader.whole_game()):
                preview.play(selection, self._paint_from_game, self.file if self.mode == "agent" else None)
            elif not self._is_playing:
                preview.say("No game yet", "Mend the problems that are listed, and it will start.")
        except Exception as error:
            self.fail(error)
        self._print_errors(loader.problems)

    def fail(self, error: BaseException) -> None:
        self._failure = problems_of(error, self.loader.game_file)
        self._print_errors(self._failure)
        self._preview.say("The game has stopped", self.reworded(self._failure[0].message))

    def _print_errors(self, problems: list[Problem]) -> None:
        for problem in (each for each in problems if each.code == "python-error"):
            print(self.reworded(str(problem)))

    def after_frame(self) -> None:
        if page := self._preview.paint_page:
            page.keep_stroke()
        crash = game.presenter.crash if (game := self._preview.game_page) else []
        if crash and crash is not self._crash:
            crash[:], self._crash = map(self.reworded, crash), crash
            print(*crash, sep="\n")

    @property
    def crash(self) -> str:
        """Why the game on show has stopped, if it has."""
        return "".join(game.presenter.crash[:1]) if (game := self._preview.game_page) else ""

    def file_of(self, problem: Problem) -> str:
        return self.reworded(self.workspace.name_of(problem.spot.file))

    def reworded(self, message: str) -> str:
        return for_studio(message, self.workspace.folder.as_posix())

    @property
    def _is_playing(self) -> bool:
        return bool(self._preview.game_page and not self._preview.paint_page)

    # Painting

    def paint_at(self, line: int) -> None:
        """Of a file with several levels, paint the one at this line."""
        index = 1
        with suppress(LoadError):
            if game := self.loader.game:
                found = game.parse_levels(self.project.text(self.file) or "", self.file)[0]
                index = next((each.index for each in found if line <= max(each.lines, default=0)), len(found))
        self.open(self.file, "paint", index)

    def _paint_from_game(self, play: Playthrough) -> None:
        """The pause menu's "Edit this level". One that has no file of its own here is copied into one."""
        name = self.workspace.name_of(play.level.file)
        if name in self.project.files and self.loader.is_level(name):
            self.open(name, "paint", play.level.index)
            return
        name = free_level_name(self.project.files, self.loader.level_files)
        self.project.add(name, text_of_level(play.game, play.level, name).encode())
        self.open(name, "paint")
        self.notice = f"That level has no file of its own in this project, so {name} is a copy of it."

    def painted(self, file: str, text: str, base: str) -> None:
        self.project.write(file, text, base, "Painting")
        is_up_to_date = self._wait is None and self.project.text(file) == text
        self.sync()
        # The editor shows this text already, and to load it again would drop the selection.
        self._wait = None if is_up_to_date else 0.0

    def undo(self, redo: bool = False) -> None:
        self.project.undo(self.file, redo)
        self.sync(0 if self.mode == "paint" else TYPING_PAUSE_SECONDS)

    def stop_painting(self) -> None:
        self.open(self.file, "play")
