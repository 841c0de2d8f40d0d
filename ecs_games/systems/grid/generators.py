"""Generators: functions that draw a new picture for a level that has none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ecs_games.core.dice import Dice
from ecs_games.core.pack import Part

Size = tuple[int, int]
Drawer = Callable[[Dice, int, int], str | Sequence[str]]


@dataclass(frozen=True, eq=False)
class Generator(Part):
    sort = "generator"
    size: Size
    least: Size

    def rows(self, dice: Dice, width: int, height: int) -> list[str]:
        picture = self(dice, width, height)
        rows = picture.strip("\n").split("\n") if isinstance(picture, str) else picture
        if not (isinstance(rows, Sequence) and rows and all(isinstance(row, str) for row in rows)):
            raise self.wrong_result(picture, "a picture: a list of rows, each of which is one string")
        if len(rows) > height or max(map(len, rows)) > width:
            raise self.wrong_result(picture, f"a picture of at most {width} by {height}, as it was asked")
        return list(rows)


def generator(*, size: Size, least: Size = (1, 1)) -> Callable[[Drawer], Generator]:
    """Declare a level generator. It takes `dice, width, height`, and returns rows in the legend's characters.

    `size` is for a level that names none, and one below `least` is refused.
    """

    def declare(function: Drawer) -> Generator:
        made = Generator(function.__name__, function, size, least)
        made.check_call("dice", "width", "height")
        return made

    return declare
