import itertools
import math

import pytest

from ecs_games.frontends.image.still import paint
from ecs_games.frontends.shared.frame import Clipped
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.frontends.terminal import layout as terminal
from ecs_games.scene.scene import Circle, Label, Rectangle, Scene, Segment
from ecs_games.shell.screen import Screen

SIZE, DARK, INK = (400, 400), THEMES["dark"], "#ff00fe"


def screen_of(*overlays, shake=(0, 0), origin=(0, 0)):
    return Screen(Scene(10, 8, (), (), overlays=overlays, origin=origin), "Title", shake=shake)


def quads_of(*overlays):
    return next(
        each for each in lay_out(screen_of(*overlays), *SIZE, DARK).layers if type(each) is Clipped
    ).quads


def inked(screen):
    """The left, top, right and bottom of what is painted in INK, in cells."""
    board = lay_out(screen, *SIZE, DARK).board
    box = paint(screen, SIZE).getchannel("B").point(lambda blue: 255 * (blue == 254)).getbbox()
    return box and pytest.approx([(n - board.rect[at % 2]) / board.cell for at, n in enumerate(box)], abs=0.1)


@pytest.mark.parametrize(
    ("overlay", "box"),
    [
        (Rectangle(1, 2, 3, 0.5, INK), [1, 2, 4, 2.5]),
        (Rectangle(0, -0.3, 1, 0.15, INK), [0, -0.3, 1, -0.15]),
        (Rectangle(2, 2, 1e-9, 1e-9, INK), [2, 2, 2, 2]),
        (Rectangle(3, 0, math.inf, 1, INK), [3, 0, 10.2, 1]),
        (Segment(1, 1, 5, 4, INK, 0.05), [1, 1, 5, 4]),
        (Segment(2, -1e12, 2, 3, INK, 0.5), [1.75, -1, 2.25, 3]),
        (Circle(5, 4, 0.3, INK), [4.7, 3.7, 5.3, 4.3]),
        (Circle(5, 4, 3, INK), [2, 1, 8, 7]),
        (Circle(5, 1006, 1000, INK), [-0.2, 6, 10.2, 9]),
        (Label(5, 4, "HH", INK, 1.1), [4.1, 3.45, 5.9, 4.55]),
    ],
    ids=repr,
)
def test_each_is_painted_where_it_says(overlay, box):
    assert box == inked(screen_of(overlay))


def test_they_follow_the_shake_and_a_panned_view():
    assert inked(screen_of(Rectangle(11, 2, 1, 1, INK), shake=(0.3, -0.3), origin=(10, 0))) == [
        1.3,
        1.7,
        2.3,
        2.7,
    ]


def test_the_last_is_on_top():
    assert inked(screen_of(Circle(2, 2, 1, INK), Rectangle(0, 0, 2, 4, "red"))) == [2, 1, 3, 3]


@pytest.mark.parametrize("size", [0, -1, -math.inf, math.nan])
def test_what_has_no_size_is_not_drawn(size):
    all_four = (
        Rectangle(1, 1, size, 1, INK),
        Segment(0, 0, 3, 3, INK, size),
        Circle(2, 2, size, INK),
        Label(2, 2, "A", INK, size),
    )
    assert quads_of(*all_four) == []


def test_changing_sizes_use_few_pictures():
    sizes = [step / 100 for step in range(1, 700)]
    overlays = [
        each
        for n in sizes
        for each in (Circle(5, 4, n, INK), Segment(0, 0, n, 3, INK, n), Label(5, 4, "A", INK, n))
    ]
    assert len({quad.source for quad in quads_of(*overlays)}) < 40


def test_absurd_numbers_make_no_more_work_than_the_screen_holds():
    numbers = (-(10**400), 2, 1e7, math.inf, math.nan)
    for a, b, c in itertools.product(numbers, repeat=3):
        overlays = (
            Rectangle(a, b, c, c, INK),
            Segment(a, b, b, 1, "#zz", c),
            Circle(a, b, c, INK),
            Label(a, b, "x" * 10**5, INK, c),
        )
        quads = quads_of(*overlays)
        assert len(quads) < 600
        assert all(max(quad.rect[2:]) < 1000 for quad in quads)
        paint(screen_of(*overlays), SIZE)
        terminal.lay_out(screen_of(*overlays), 40, 14, DARK)
