import pytest

from ecs_games.frontends.web.fingers import Fingers
from ecs_games.shell.input_buffer import ACTION_KEY
from ecs_games.shell.screen import Pointer
from ecs_games.shell.touch import Touch


class Glass:
    """A console that only notes what it is told."""

    def __init__(self, stroke, taps_cells=False):
        self.told, self.touch = [], lambda: Touch(stroke=stroke, taps_cells=taps_cells)
        self.fingers = Fingers(self, Pointer)

    def tap(self, key):
        self.told.append(key.removeprefix(ACTION_KEY))

    def pointer(self, pointer):
        if pointer.kind != "move":
            self.told.append((pointer.kind, pointer.x, pointer.y, *["right"] * pointer.secondary))

    def stroke(self, first, *rest):
        self.fingers.down(0, *first)
        for at in rest:
            self.fingers.move(0, *at)
        self.fingers.up(0, *(first, *rest)[-1])
        return self.told


@pytest.mark.parametrize(
    ("points", "ways"),
    [
        ([(0, 0), (15, 0)], []),
        ([(0, 0), (30, 0), (60, 0), (200, 0)], ["right"]),
        ([(0, 0), (30, 0), (30, -40), (-10, -40)], ["right", "up", "left"]),
        ([(0, 0), (30, 5), (45, 30)], ["right"]),
    ],
    ids=["too short", "one long one", "turns", "a thumb's arc"],
)
def test_swipes(points, ways):
    assert Glass("swipe").stroke(*points) == ways


def test_a_shaky_tap_is_a_click_where_it_came_down():
    assert Glass("drag").stroke((50, 50), (56, 47)) == [("press", 50, 50), ("release", 50, 50)]


def test_a_long_press_counts_once_and_before_it_lifts():
    glass = Glass("scroll", taps_cells=True)
    glass.fingers.down(0, 5, 5)
    assert [glass.fingers.advance(0.3) for _ in range(3)] == [False, True, False]
    glass.fingers.up(0, 5, 5)
    assert glass.told == [("press", 5, 5, "right"), ("release", 5, 5, "right")]


def test_a_second_finger_does_not_take_over_a_drag():
    glass = Glass("drag")
    glass.fingers.down(1, 0, 0)
    assert glass.stroke((90, 90), (20, 20)) == []
    glass.fingers.up(1, 40, 0)
    assert glass.told == [("press", 0, 0), ("drag", 40, 0), ("release", 40, 0)]


def test_a_scroll_has_a_notch_for_each_finger_width():
    assert [kind for kind, *_ in Glass("scroll").stroke((0, 0), (0, 100))] == ["scroll", "scroll"]
