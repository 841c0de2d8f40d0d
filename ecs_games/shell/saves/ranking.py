"""Whether a run is ranked, and its place in the score table."""

from collections.abc import Callable
from dataclasses import replace

from ecs_games.components import Hud
from ecs_games.loading.language.settings import Rank
from ecs_games.play.playthrough import Playthrough
from ecs_games.scene.hud.gauges import HIGH_SCORE
from ecs_games.scene.scene import Scene
from ecs_games.shell.saves.scores import Entry, Scores, format_value, is_by_time, result, table_key


class Ranking:
    def __init__(
        self, play: Playthrough, scores: Scores, notify: Callable[[str], None], eligible: bool
    ) -> None:
        """A bot's run is not `eligible`, nor is a trial from the editor."""
        self._play, self._scores, self._notify, self._eligible = play, scores, notify, eligible
        self.counts = eligible
        self.entry: Entry | None = None
        """Its row in the table, once it has earned one."""
        self.high_score = self._top_of_table()

    @property
    def is_by_time(self) -> bool:
        return is_by_time(self._play)

    @property
    def is_by_level(self) -> bool:
        """Whether each level has its own table, so that an undo in one does not unrank the next."""
        return self._rank.order == "fewest"

    def with_true_best(self, scene: Scene) -> Scene:
        """BEST rises with the score, but not in a run that cannot enter the table."""
        if self.counts or not self._is_by_score or HIGH_SCORE not in self._gauges:
            return scene
        best = str(self.high_score)
        return replace(
            scene, gauges=tuple(g._replace(text=best) if g.label == "BEST" else g for g in scene.gauges)
        )

    def disqualify(self, cause: str) -> None:
        """The `cause` begins a sentence for the player, as in "After an undo"."""
        if self.counts and self.has_table:
            self._notify(f"{cause}, this {'level' if self.is_by_level else 'game'} is off the score table")
        self.counts, self.high_score = False, self._top_of_table()

    def begin_level(self) -> None:
        self.counts |= self._eligible and self.is_by_level

    @property
    def has_table(self) -> bool:
        """Whether the game has anything to rank. If not, the player is never told about the score table."""
        has_score = self._play.score > 0 or self.high_score > 0 or {"score", HIGH_SCORE} & {*self._gauges}
        return bool(has_score) or not self._is_by_score

    @property
    def _gauges(self) -> tuple[str, ...]:
        return (self._play.world.resources.find(Hud) or Hud()).show

    def _top_of_table(self) -> int:
        table = self._scores.table(table_key(self._play))
        return table[0].value if table and self._is_by_score else 0

    def enter(self, name: str) -> None:
        value, self.entry = result(self._play), None
        if value is not None and self.counts:
            self.entry = self._scores.enter(table_key(self._play), value, name, self.is_by_level)

    def sign(self, name: str) -> None:
        if self.entry is not None:
            self.entry = self._scores.rename(table_key(self._play), self.entry, name)

    def verdict(self) -> str:
        value = result(self._play)
        if value is None:
            return ""
        measure = self._rank.of.replace("_", " ").capitalize()
        return f"{measure} {format_value(self._play, value)}"

    @property
    def _is_by_score(self) -> bool:
        return (self._rank.order, self._rank.of) == ("most", "score")

    @property
    def _rank(self) -> Rank:
        return self._play.game.blueprint(self._play.level).settings.rank
