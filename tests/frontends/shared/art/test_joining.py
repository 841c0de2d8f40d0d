import pytest

from ecs_games import Game, Playthrough
from ecs_games.frontends.shared.art.raster import raster
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.loading.problems import LoadError
from ecs_games.systems import render

# Each frame is of one colour, whose red is its number.
LAND = {"joins": True, "pixels": "00 11 22 33 44\n" * 2, "colors": {f"{n}": f"#0{n}0000" for n in range(5)}}


def frames_used(drawing, art=LAND):
    game = Game(
        "land",
        levels=drawing,
        legend={"#": "land", ".": []},
        kinds={"land": {"look": "land"}},
        art={"land": art},
    )
    scene = render(Playthrough(game).world)
    rows = [["."] * 2 * scene.width for _ in range(2 * scene.height)]
    for sprite in (sprite for row in scene.rows for sprite in row):
        for at, (red, *_) in enumerate(
            zip(*[iter(raster(sprite.art, 2, THEMES["dark"]).tobytes())] * 4, strict=True)
        ):
            rows[2 * sprite.y + at // 2][2 * sprite.x + at % 2] = str(red)
    return ["".join(row) for row in rows]


def test_each_quarter_suits_its_neighbours():
    assert frames_used(".....\n.###.\n.##..\n.....\n")[2:6] == [
        "..022220..",
        "..144320..",
        "..1441....",
        "..0220....",
    ]


def test_land_goes_on_beyond_the_board():
    assert frames_used("..\n##\n")[2:] == ["2222", "4444"]


def test_it_needs_five_frames():
    with pytest.raises(LoadError, match="five frames"):
        frames_used("##\n##\n", LAND | {"pixels": "00 11"})
