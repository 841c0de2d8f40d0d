"""The lines along which corridors may run. Between them lie the blocks, of which walls are made."""

from dataclasses import dataclass

from ecs_games.core.dice import Dice

_ROOM_FOR_THICK_WALLS = 24


@dataclass(frozen=True)
class Lattice:
    """Only the left half, since the right is its mirror. The last column of blocks straddles the middle."""

    width: int
    height: int
    xs: list[range]
    """For each upright line, where a corridor on it may lie. This play keeps a maze from looking ruled."""
    ys: list[range]
    house_row: int
    """The upper of the house's two rows of blocks."""

    @property
    def middle(self) -> int:
        return len(self.xs) - 1

    @property
    def rows(self) -> int:
        return len(self.ys) - 1

    @property
    def start_line(self) -> int:
        """The level line on which the player starts: as in the arcade, two blocks under the house."""
        return min(self.house_row + 4, self.rows - 1)


def lattice_for(dice: Dice, width: int, height: int) -> Lattice:
    # The arcade's walls are two cells thick, for which a small maze has no room.
    pitch = 3 if min(width, height + 2) >= _ROOM_FOR_THICK_WALLS else 2
    beside_middle = (width - 1 - pitch) // 2
    xs = [*_lines(dice, 1, beside_middle - pitch, pitch), range(beside_middle, beside_middle + 1)]
    blocks = (height - 3) // pitch
    spare = (height - 3) % pitch
    roof = 1 + pitch * max((blocks - 2) * 3 // 7, 1) + dice.below(spare + 1)
    above, below = _lines(dice, 1, roof, pitch), _lines(dice, roof + 2 * pitch, height - 2, pitch)
    ys = [*above, range(roof + pitch, roof + pitch + 1), *below]
    return Lattice(width, height, xs, ys, house_row=len(above) - 1)


def _lines(dice: Dice, first: int, last: int, pitch: int) -> list[range]:
    """Lines at least `pitch` apart, of which the first and last are fixed. Those between share the spare."""
    gaps = (last - first) // pitch
    # Over a long way, the fullest lattice is monotonous.
    gaps -= gaps // 7
    play = [0] * (gaps - 1)
    for _ in range(last - first - gaps * pitch if play else 0):
        play[min(dice.below(len(play)), dice.below(len(play)), key=play.__getitem__)] += 1
    lines = [range(first, first + 1)]
    for extra in play:
        lines.append(range(lines[-1][-1] + pitch, lines[-1][-1] + pitch + extra + 1))
    return [*lines, range(last, last + 1)]
