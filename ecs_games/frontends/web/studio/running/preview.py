"""What is on the canvas: the game, an agent playing it, the level editor, or a few words on why not."""

from collections.abc import Callable
from pathlib import Path

from ecs_games.frontends.web.studio.messages import for_studio
from ecs_games.frontends.web.studio.running.painting import PaintOwner, PaintPage
from ecs_games.frontends.web.studio.running.rule_trace import RuleTrace
from ecs_games.loading.game import Game
from ecs_games.loading.problems import LoadError
from ecs_games.play.agents import load_agent
from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.console import Console, Page
from ecs_games.shell.editing.files.document import Document
from ecs_games.shell.pages.game import GamePage
from ecs_games.shell.pages.opening import PAGES
from ecs_games.shell.playing.session import Options
from ecs_games.shell.screen import Line, Panel, Screen
from ecs_games.shell.watched_game import WatchedGame


class _MessagePage(Page):
    def __init__(self, console: Console, title: str, words: str) -> None:
        super().__init__(console)
        self._panel = Panel(title, (Line(words),), columns=32)

    def screen(self) -> Screen:
        return Screen(panel=self._panel)


class Preview:
    def __init__(self, console: Console) -> None:
        self._console = console
        self.trace = RuleTrace()

    @property
    def is_empty(self) -> bool:
        return not self._console.pages

    @property
    def game_page(self) -> GamePage | None:
        """The game being played, which may be a level that is being tried from the editor."""
        return next((each for each in self._console.pages[::-1] if isinstance(each, GamePage)), None)

    @property
    def paint_page(self) -> PaintPage | None:
        return next((each for each in self._console.pages if isinstance(each, PaintPage)), None)

    def say(self, title: str, words: str) -> None:
        self._show(_MessagePage(self._console, title, words))

    def play(self, watched: WatchedGame, edit: Callable[[Playthrough], None], agent: str | None) -> None:
        options = Options(
            saved=False, bot=load_agent(Path(agent)) if agent else False, trace=self.trace.current
        )
        page = next(each for each in PAGES if each.suits(watched.game))
        self._show(page(self._console, watched, options, edit))

    def paint(self, game: Game, file: str, index: int, owner: PaintOwner) -> None:
        """A level that cannot be read is not shown, so that no stroke can be made on an older text."""
        page = self.paint_page
        try:
            if page and (page.file, page.document.index) == (file, index):
                page.document.game = game
                page.reload()
            else:
                self._show(PaintPage(self._console, Document(game, Path(file), index), owner))
        except LoadError as error:
            problem = error.problems[0]
            self.say(
                "Cannot paint", f"Line {problem.spot.line}: {for_studio(problem.message, str(Path.cwd()))}"
            )

    def clear(self) -> None:
        self._console.quit(ask=False)
        self._console.clear_notice()

    def _show(self, page: Page) -> None:
        self.clear()
        self._console.open(page)
