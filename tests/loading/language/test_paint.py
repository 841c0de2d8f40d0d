import pytest

from ecs_games import Game, Playthrough
from ecs_games.components import LEFT, Gallery
from ecs_games.frontends.shared.art.raster import raster
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.systems import render

CHARS = {(255, 0, 0, 255): "#", (0, 0, 255, 255): "b", (0, 0, 0, 0): "."}


def pose_of(paint, **art):
    """On a square from -2 to 2, after a `dot` that fills one unit."""
    arts = {
        "dot": {"paint": "box # 0,0 1,1"},
        "it": {"paint": paint, "across": 4, "colors": {"b": "#0000ff"}} | art,
    }
    game = Game("g", levels="x\n", legend={"x": "it"}, kinds={"it": {"look": "it #ff0000"}}, art=arts)
    [sprite] = render(Playthrough(game).world).sprites()
    return sprite.art


def picture(pose):
    image = raster(pose, 4, THEMES["dark"])
    return "/".join("".join(CHARS.get(image.getpixel((x, y)), "~") for x in range(4)) for y in range(4))


@pytest.mark.parametrize(
    ("paint", "expected"),
    [
        ("box # 0,0 -2,-1", "..../##../..../...."),
        ("# A remark.\nbox # -2,-2 2,0\nbox b 0,-1 2,1", "####/##bb/..bb/...."),
        ("box # -2,-2 2,0\nbox . -1,-2 1,-1", "#..#/####/..../...."),
        ("both box b 1,0 2,2", "..../..../b..b/b..b"),
        ("disc # 0,0 1.9", "~~~~/~##~/~##~/~~~~"),
        ("use dot -2,-2 2\nuse dot", "##../##../..#./...."),
    ],
)
def test_each_mark_paints_over_the_last(paint, expected):
    assert picture(pose_of(paint)) == expected


def test_a_curve_bends_towards_its_point_and_does_not_reach_it():
    sharp, bent = (picture(pose_of(f"fill # -2,-2 {mark}2,-2 2,2 -2,2"))[3] for mark in ("", "~"))
    assert (sharp, bent) == ("#", ".")


@pytest.mark.parametrize(
    ("ink", "color"), [("b+50", (128, 128, 255, 255)), ("#-50", (128, 0, 0, 255)), ("#/20", (255, 0, 0, 51))]
)
def test_an_ink_can_be_lighter_darker_or_clear(ink, color):
    assert raster(pose_of(f"box {ink} -2,-2 2,2"), 4, THEMES["dark"]).getpixel((1, 1)) == color


def test_shorter_choices_go_round_again():
    pose = pose_of("box #|b -2,-2 -1,-1|0,-1|1,-1")
    assert [picture(pose._replace(frame=at))[:4] for at in range(pose.drawing.frames)] == [
        "#...",
        "bb..",
        "###.",
    ]


def test_it_turns_with_its_entity():
    assert picture(pose_of("box # 1,-2 2,0", faces="right")._replace(facing=LEFT)) == "#.../#.../..../...."


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("blob red 0,0", "begin the line with one of disc, box"),
        ("both", "is not a mark"),
        ("disc", "as in: disc red 0,0 8"),
        ("disc red 0,0", "as in: disc red 0,0 8"),
        ("disc red 0,0 -4", "neither a point nor a size"),
        ("disc red 0, 0 4", "neither a point nor a size"),
        ("box red ~0,0 1,1", "two corners"),
        ("line rde 1 0,0 1,1", "is not an ink"),
        ("use it", "put that art first"),
        ("use dot 0,0 999", "use a smaller scale"),
        ("disc red 0,0 " + "|".join("1" * 17), "at most 16 frames"),
    ],
)
def test_a_bad_mark_is_shown_with_its_line_and_remedy(faults, line, words):
    art = f'[art.dot]\npaint = "disc # 0,0 5"\n[art.it]\npaint = """\ndisc red 0,0 1\n{line}\n"""\n'
    message = faults(f'extends = "sokoban"\n{art}')[0]
    assert message.startswith("game.toml:7:")
    assert words in message


def test_half_an_outline_is_mirrored_into_a_whole():
    half, whole = pose_of("both fill # 0,-2 ~2,0 0,2"), pose_of("fill # 0,-2 ~2,0 0,2 ~-2,0")
    assert half.drawing.strokes == whole.drawing.strokes


def test_a_games_own_art_may_have_the_name_of_a_part_that_a_shipped_game_uses():
    own, shipped = Game("g", extends="pacman", art={"berry": "#."}), Game("g", extends="pacman")
    own, shipped = (Playthrough(each).world.resource(Gallery).drawings for each in (own, shipped))
    assert (own["berry"].pixels, own["cherries"].strokes) == ((("#.",),), shipped["cherries"].strokes)
