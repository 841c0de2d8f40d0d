"""Whether a run counts, and its place in the score table."""

from ecs_games.play.playthrough import Playthrough
from ecs_games.shell.saves.scores import Entry, Scores, is_by_time, result, spell, table_key


class Ranking:
    def __init__(self, play: Playthrough, scores: Scores, eligible: bool) -> None:
        """A bot's run is not `eligible`, nor is a trial from the editor."""
        self._play, self._scores, self._eligible = play, scores, eligible
        self._counts = eligible
        self.entry: Entry | None = None
        """Its row in the table, once it has earned one."""

    def high_score(self) -> int:
        table = self._scores.table(table_key(self._play))
        return table[0].value if table and self._rank() == ("most", "score") else 0

    @property
    def is_by_time(self) -> bool:
        return is_by_time(self._play)

    @property
    def counts(self) -> bool:
        return self._counts

    def disqualify(self) -> None:
        self._counts = False

    def begin_puzzle(self) -> None:
        """Where each level is ranked alone, an undo in one does not count against the next."""
        self._counts |= self._eligible and self._rank()[0] == "fewest"

    def enter(self, name: str) -> None:
        value, self.entry = result(self._play), None
        if value is not None and self._counts:
            self.entry = self._scores.enter(table_key(self._play), value, name, self._rank()[0] == "fewest")

    def sign(self, name: str) -> None:
        if self.entry is not None:
            self.entry = self._scores.rename(table_key(self._play), self.entry, name)

    def verdict(self) -> str:
        value = result(self._play)
        if value is None:
            return ""
        measure = self._rank()[1].replace("_", " ").capitalize()
        return f"{measure} {spell(self._play, value)}"

    def _rank(self) -> tuple[str, str]:
        rank = self._play.game.blueprint(self._play.level).settings.rank
        return rank.order, rank.of
