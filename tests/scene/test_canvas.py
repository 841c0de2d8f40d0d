import pytest

from ecs_games import LEFT, RIGHT, Canvas, Hidden, Look, Phase, Position, Velocity, World, system
from ecs_games.scene.scene import Circle, Label, Rectangle, Segment
from ecs_games.systems import movement, render


def test_each_call_leaves_its_mark_in_order(world):
    canvas = Canvas(world)
    canvas.rect(1, 2, 3, 0.5, "red")
    canvas.line(0, 1, 2, 3, (255, 0, 16), width=0.2)
    canvas.circle(4, 5, 0.5)
    canvas.text(1, 2, 42, "#00ff00")
    canvas.text(0, 5, "two\nlines", size=1)
    assert canvas.overlays == [
        Rectangle(1, 2, 3, 0.5, "red"),
        Segment(0, 1, 2, 3, "#ff0010", 0.2),
        Circle(4, 5, 0.5, "white"),
        Label(1, 2, "42", "#00ff00", 0.4),
        Label(0, 4.25, "two", "white", 1),
        Label(0, 5.75, "lines", "white", 1),
    ]


def test_a_sprite_is_on_top_unless_its_look_has_a_layer(world):
    canvas = Canvas(world)
    canvas.sprite(1.5, 2, "ghost", "red", size=2, facing=LEFT)
    canvas.sprite(0, 0, Look("star", "gold", layer=2))
    canvas.sprite(0, 0, "star", size=0)
    drawn = [(*each[:3], each.art.shape, each.art.color, each.art.size) for each in canvas.sprites]
    assert drawn == [(1.5, 2, 9, "ghost", "red", 2), (0, 0, 2, "star", "gold", 1)]
    assert canvas.sprites[0].art.facing == LEFT


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda canvas: canvas.circle(0, 0, float("nan")), "not a number"),
        (lambda canvas: canvas.text("hi", 0, 0), "not a number"),
        (lambda canvas: canvas.line(0, 0, 1, 1, "gren"), 'did you mean "green"'),
        (lambda canvas: canvas.rect(0, 0, 1, 1, (300, 0, 0)), "not a colour"),
        (lambda canvas: canvas.sprite(0, 0, "gost"), 'did you mean "ghost"'),
    ],
)
def test_a_bad_call_is_refused_at_once(world_from, call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call(Canvas(world_from("@", "sokoban")))


def test_where_is_where_the_sprite_is_drawn(world):
    mover = world.spawn(Position(2, 3), Velocity(RIGHT, 7.5), Look())
    world.run(movement, ticks=2)
    assert Canvas(world).where(mover) == render(world).moving[0][:2] == (2.375, 3)


def test_render_systems_run_in_order_for_each_frame_and_never_in_a_tick():
    def writer(word, **options):
        return system(Phase.RENDER, **options)(lambda world, canvas: canvas.text(0, 0, word))

    world = World(systems=[writer("b"), writer("a", before="render"), writer("c", needs=Hidden)])
    world.step()
    assert [each.text for each in render(world).overlays] == ["a", "b"]
    world.spawn(Hidden())
    assert [each.text for each in render(world).overlays] == ["a", "b", "c"]
    assert [each.text for each in world.run(writer("d"), writer("e")).overlays] == ["d", "e"]
