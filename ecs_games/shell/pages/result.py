"""The result of a won level or of a whole game, beside its last board."""

import math
from dataclasses import replace

from ecs_games.components import Banner
from ecs_games.shell.input.keymap import REWIND_KEYS
from ecs_games.shell.pages.confetti import confetti
from ecs_games.shell.pages.game_menus import GameInPlay, GameMenu
from ecs_games.shell.pages.high_scores import ScoresPage, score_lines
from ecs_games.shell.pages.menu import Choice, in_columns
from ecs_games.shell.pages.name_entry import NamePage
from ecs_games.shell.saves.scores import format_value, table_key
from ecs_games.shell.screen import Line, Panel, Screen

_PLACES_SHOWN, _COUNTDOWN_SECONDS = 3, 3.0


class ResultPage(GameMenu):
    columns = 24
    way_out = "leave"

    def __init__(self, game: GameInPlay) -> None:
        super().__init__(game)
        play, self._ranking = game.play, game.session.run.ranking
        self._has_next = play.between_levels
        self.title = (play.world.resources.find(Banner) or Banner()).verdict or self._outcome()
        self._verdict = self._ranking.verdict()
        if not self._verdict and self._has_next and play.score > 0:
            self._verdict = f"Score {play.score}"
        self._seconds = 0.0
        # An arcade game or an adventure keeps its pace, and goes on unless the player stops it.
        keeps_pace = play.is_one_world or (
            play.game.settings.after_win == "loop" and not game.presenter.by_turns
        )
        self._counts_down = self._has_next and keeps_pace and not self._ranking.entry
        if self._place() == 0:
            self.console.sound("record")

    def _outcome(self) -> str:
        if self._has_next:
            return "Solved!" if self._ranking.is_by_level else "Level clear!"
        return "You win!" if self.game.play.status == "won" else "Game over"

    def _table(self) -> list[Line]:
        """A run that goes on has no place in a table yet."""
        play = self.game.play
        if self._has_next and not self._ranking.is_by_level:
            return []
        entries = self.console.scores.table(table_key(play))
        return score_lines([(entry, format_value(play, entry.value)) for entry in entries], self._ranking.entry)

    def _place(self) -> int | None:
        return next((at for at, row in enumerate(self._table()) if row.tone == "accent"), None)

    @property
    def hint(self) -> str:
        back = "undo" if self.game.presenter.by_turns else "rewind"
        return f"{super().hint}  {'Back' if self.console.by_pad else 'Backspace'} {back}"

    def lines(self) -> list[Line]:
        if (own := self._place()) is not None:
            standing = [Line(f"Number {own + 1} of all time" if own else "A new record!", "warn")]
            standing += [] if self.console.scores.file.is_saved else [Line("It could not be saved", "bad")]
        else:
            standing = [Line("Not ranked", "dim")] if self._verdict and not self._ranking.counts else []
        if self.console.by_touch:
            return standing
        return [*standing, *(row for at, row in enumerate(self._table()) if at < _PLACES_SHOWN or at == own)]

    def choices(self) -> list[Choice]:
        game, table, others = self.game, [], []
        if self._ranking.entry:
            table.append(Choice("Enter your name", self._ask_for_name, icon="draw"))
        if self._table():
            table.append(Choice("High scores", self._show_scores, icon="cup"))
        if self._has_next:
            left = str(math.ceil(_COUNTDOWN_SECONDS - self._seconds)) if self._counts_down else ""
            first = Choice("Next", self._go_on, left, icon="play")
            if self._ranking.is_by_level:
                others.append(Choice("Try again", game.restart, icon="restart"))
        else:
            first, others = Choice("Play again", game.restart, icon="restart"), self.other_games()
        # Fingers need tall buttons, which fit beside the board only in pairs.
        return [first, *in_columns([*table, *others, *self.leaving()], 2 if self.console.by_touch else 1)]

    def _ask_for_name(self) -> None:
        self.console.open(NamePage(self.console, self._ranking.sign))

    def _show_scores(self) -> None:
        self.console.open(ScoresPage(self.console, [("High scores", self._table())]))

    def _go_on(self) -> None:
        self.close()
        self.game.loop.next_level()

    def advance(self, seconds: float) -> None:
        super().advance(seconds)
        self._seconds += seconds
        self._counts_down &= self.selected == 0
        if self._counts_down and self._seconds >= _COUNTDOWN_SECONDS:
            self._go_on()

    def interrupt(self) -> None:
        self._counts_down = False

    def panel(self) -> Panel:
        columns = 38 if self.console.by_touch else self.columns
        return super().panel()._replace(place="clear", headline=self._verdict, columns=columns)

    def screen(self) -> Screen:
        screen = super().screen()
        celebrates = (
            self.console.pages[-1] is self and self.console.preferences["animate"] and self._place() == 0
        )
        return replace(
            screen,
            scene=screen.scene and replace(screen.scene, banner=""),
            confetti=confetti(self._seconds) if celebrates else (),
        )

    def back(self) -> None:
        self.game.leave()

    def key(self, key: str) -> bool:
        if key not in REWIND_KEYS and not (key == "z" and self.game.presenter.by_turns):
            return super().key(key)
        self.close()
        return self.game.key(key if key in REWIND_KEYS else REWIND_KEYS[0])
