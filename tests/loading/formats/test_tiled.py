import base64
import gzip
import io
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from PIL import Image

from ecs_games import Hidden, Kind, LoadError, Look, Playthrough, Position, load_game
from ecs_games.components import Gallery
from ecs_games.play.replay import open_replay, save_replay
from ecs_games.play.savegame import SaveWriter, load_save
from ecs_games.shell.watched_game import WatchedGame
from ecs_games.systems import render

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
GAME = """
levels = "maps/*.tm?"
clock = "turn"
components = { health = { hp = 1 } }
kinds.hero = { look = "face", player = true }
kinds.wall = { collider = "solid" }
kinds.big_orc = { look = "ghost", health = true }
kinds.coin.look = "star"
"""
TILESET = """<tileset name="t" tilewidth="2" tileheight="2"><image source="t.png"/>
<tile id="1" type="wall"/><tile id="2" class="hero"/></tileset>"""


def layer(ids, name="Level", width=3, more="", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, ids))}</data>'
    return f'<layer name="{name}" width="{width}" height="{max(len(ids) // width, 1)}" {more}>{data}</layer>'


def tmx(*parts, head='width="3" height="1"', source="../art/t.tsx"):
    opening = f'<map orientation="orthogonal" {head} tilewidth="2" tileheight="2">'
    return "\n".join([opening, f'<tileset firstgid="1" source="{source}"/>', *parts, "</map>"])


def packed(content, compression):
    return f'<data encoding="base64" compression="{compression}">{base64.b64encode(content).decode()}</data>'


def sheet(first=(RED, GREEN, BLUE, WHITE)):
    """Its first tile has a different colour in each corner."""
    image = Image.new("RGBA", (8, 2), GREEN)
    for at, color in enumerate(first):
        image.putpixel((at % 2, at // 2), color)
    image.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


@pytest.fixture
def game(write):
    def make(text, settings="", name="a.tmx"):
        write("g/art/t.png", sheet()), write("g/art/t.tsx", TILESET), write(f"g/maps/{name}", text)
        return load_game(write("g/game.toml", GAME + settings))

    return make


def things(world):
    return sorted((at.cell, kind.name) for _, at, kind in world.query(Position, Kind))


def pixels(world, entity):
    drawing = world.resource(Gallery).drawings[world.get(entity, Look).shape]
    image = Image.open(io.BytesIO(drawing.png))
    return [image.getpixel((x, y)) for y in range(image.height) for x in range(image.width)]


def problems(game):
    return [f"{each.spot.line}: {each.severity}: {each.message}" for each in game.examine_all()[1]]


def test_an_id_comes_before_a_layer_and_that_before_a_class(game):
    text = tmx(f'<group name="Level">{layer([2, 3, 1], "Top")}</group>', layer([3, 2 | ACROSS, 0]))
    world = game(text, 'tiled = { layers.Level = "coin", tiles.2 = ["wall", "coin"] }').world()
    assert things(world) == [
        *[((0, 0), "coin"), ((0, 0), "coin"), ((0, 0), "wall")],
        *[((1, 0), "coin"), ((1, 0), "hero"), ((1, 0), "wall"), ((2, 0), "scenery")],
    ]


IDS = struct.pack("<3I", 2, 0, 3)
CHUNK = '<chunk x="-17" y="32" width="5" height="1">0,2,0,3,0</chunk>'
AS_JSON = {"width": 3, "height": 1, "tilewidth": 2, "tileheight": 2}
AS_JSON |= {"tilesets": [{"firstgid": 1, "source": "..\\art\\t.tsx"}]}
IN_JSON = {"type": "tilelayer", "name": "Level", "width": 3, "height": 1}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tmx", tmx(layer([], data=packed(IDS, "")))),
        ("a.TMX", tmx(layer([], data=packed(zlib.compress(IDS), "zlib")))),
        ("a.tmx", tmx(layer([], data=packed(gzip.compress(IDS), "gzip"))).encode("utf-16")),
        ("a.tmj", json.dumps(AS_JSON | {"layers": [IN_JSON | {"data": [2, 0, 3], "encoding": "csv"}]})),
        (
            "a.json",
            json.dumps(
                AS_JSON | {"layers": [IN_JSON | {"data": base64.b64encode(IDS).decode(), "encoding": "base64"}]}
            ),
        ),
        (
            "a.tmx",
            tmx(
                layer(
                    [],
                    data=f'<data encoding="csv">{CHUNK}</data>',
                ),
                layer([], data='<data encoding="csv"/>'),
                head='width="30" height="30" infinite="1"',
            ),
        ),
    ],
    ids=["base64", "zlib", "gzip in UTF-16", "JSON", "JSON in base64", "infinite"],
)
def test_every_way_of_saving_gives_the_same_level(game, name, text):
    loaded = game(text, name=name)
    [level] = loaded.read_levels(f"g/maps/{name}")
    assert (level.width, level.height, things(loaded.world(level))) == (
        3,
        1,
        [((0, 0), "wall"), ((2, 0), "hero")],
    )


@pytest.mark.parametrize(
    ("flips", "corners"),
    [
        (0, [RED, GREEN, BLUE, WHITE]),
        (ACROSS, [GREEN, RED, WHITE, BLUE]),
        (DOWN, [BLUE, WHITE, RED, GREEN]),
        (DIAGONAL | ACROSS, [BLUE, RED, WHITE, GREEN]),
    ],
)
def test_scenery_is_drawn_with_its_tile_as_it_is_flipped(game, flips, corners):
    world = game(tmx(layer([1 | flips, 0, 3]))).world()
    assert pixels(world, world.at(0, 0)[0]) == corners


def test_a_kind_keeps_its_look_unless_it_has_none_or_the_game_asks_for_tiles(game):
    text = tmx(layer([2, 0, 3]))
    world = game(text).world()
    assert pixels(world, *world.every("wall")) == [GREEN] * 4
    assert world.get(*world.every("hero"), Look).shape == "face"
    world = game(text, "tiled.art = true").world()
    assert pixels(world, *world.every("hero")) == [GREEN] * 4


def test_scenery_keeps_the_order_of_the_layers_and_a_hidden_layer_still_blocks(game):
    layers = (
        layer([1, 1, 1]),
        layer([2, 0, 0], more='visible="0"'),
        layer([4, 4, 0]),
        layer([0, 3, 0]),
        layer([0, 0, 1]),
    )
    play = Playthrough(game(tmx(*layers)))
    world = play.world
    heights = [[int(world.get(each, Look).layer) for each in world.at(x, 0, "scenery")] for x in range(3)]
    assert heights == [[0, 4], [0, 0], [0, 7]]
    assert world.has(*world.every("wall"), Hidden)
    play.step("left"), play.step("right")
    assert world.get(*world.every("hero"), Position).cell == (2, 0)


def test_objects_stand_in_their_cells_with_their_templates_and_properties(game, write):
    orc = '<object type="Big Orc" gid="8" width="2" height="4"><properties>{}</properties></object>'
    hp = '<property name="hp" type="int" value="7"/><property name="skin" type="color" value=""/>'
    write("g/art/orc.tx", f'<template><tileset firstgid="5" source="t.tsx"/>{orc.format(hp)}</template>')
    stronger = '<properties><property name="health.hp" type="int" value="9"/></properties>'
    objects = [
        '<object name="hero" x="1" y="5"><point/></object>',
        '<object class="coin" x="4.1" y="0" width="2" height="2"/>',
        '<object gid="2" x="2" y="2" width="2" height="2" rotation="90"/>',
        '<object template="../art/orc.tx" x="2" y="6"/>',
        f'<object template="../art/orc.tx" x="4" y="6">{stronger}</object>',
        '<object name="a note" x="0" y="0" width="6" height="6"/>',
    ]
    loaded = game(tmx(f"<objectgroup>{''.join(objects)}</objectgroup>", head='width="3" height="3"'))
    world = loaded.world()
    assert [message.split('"')[1] for message in problems(loaded)] == ["skin", "a note"]
    assert things(world) == [
        ((0, 2), "hero"),
        ((1, 1), "wall"),
        ((1, 2), "big_orc"),
        ((2, 0), "coin"),
        ((2, 2), "big_orc"),
    ]
    assert [world.get(each, world.component_types["health"]).hp for each in world.every("big_orc")] == [7, 9]


BOMB = zlib.compress(bytes(40_000_000), 1)
FULL = layer([0] * 250_000, width=500, data=packed(zlib.compress(b"\1\0\0\0" * 250_000), "zlib"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tmx().replace("orthogonal", "isometric"), "1: error: this map is isometric"),
        (tmx().replace("orthogonal", "hexagonal"), "1: error: this map is hexagonal"),
        (tmx().replace("orthogonal", "staggered"), "1: error: this map is staggered"),
        (tmx(head='width="5000" height="9"'), "the limit is 1,000 on a side"),
        (
            tmx(layer([], data=packed(BOMB, "zlib"))),
            '3: error: the layer "Level" holds more tiles than its 3 by 1',
        ),
        (tmx(layer([], data=packed(gzip.compress(IDS) * 2, "gzip"))), "does not end where it should"),
        (tmx(FULL, FULL, head='width="500" height="500"'), "limit of 300,000 tiles"),
        (tmx(layer([], data=packed(IDS, "zstd"))), "compressed by zstd"),
        (tmx(layer([], data='<data><tile gid="1"/></data>')), "an element for each tile"),
        (tmx(layer([1, 2])), "holds fewer tiles"),
        (tmx(layer([1, "x", 1])), '3: error: the layer "Level" is damaged'),
        (tmx("<group>" * 40 + "</group>" * 40), "nested over 30 deep"),
        (tmx(layer([1, 2, 3]))[:-12], "3: error: this is not valid XML"),
        (tmx(head='width="3"'), 'this map has no "height"'),
        (tmx(source="lost.tsx"), '2: error: there is no tileset file "lost.tsx"'),
        (tmx(head='infinite="1"'), "holds nothing"),
        ('<!DOCTYPE map [<!ENTITY a "b">]>' + tmx(), "defines an entity"),
        (TILESET, "this is a Tiled tileset, and not a map"),
        ('{"name": "package"}', "this is not a Tiled map"),
    ],
    ids=lambda value: value[-30:] if len(value) < 80 else "",
)
def test_a_map_that_cannot_be_used_is_refused_for_what_it_is(game, text, message):
    [problem] = problems(game(text))
    assert message in problem and "error" in problem


def test_what_is_left_out_is_warned_of(game):
    objects = '<object type="coim" x="1" y="1"/><object type="coin" x="-9" y="1"/>'
    loaded = game(tmx(layer([1, 0, 3]), f"<objectgroup>{objects}</objectgroup>", '<imagelayer name="Sky"/>'))
    Path("g/art/t.png").unlink()
    found = "\n".join(problems(loaded))
    assert "error" not in found
    for words in (
        'no image "../art/t.png"',
        'did you mean "coin"',
        "coin lies off the map",
        '"Sky" is not drawn',
    ):
        assert words in found


def test_only_a_map_on_the_command_line_reaches_outside_the_games_folder(game, write):
    write("shared/t.tsx", TILESET), write("shared/t.png", sheet())
    loaded = game(tmx(layer([2, 0, 3]), source="../../shared/t.tsx"))
    with pytest.raises(LoadError, match="outside the game's folder"):
        loaded.levels  # noqa: B018
    assert loaded.examine(Path("g/maps/a.tmx"))[1] == []
    loaded = game(tmx(layer([2, 0, 3])))
    write("g/art/t.tsx", TILESET.replace("t.png", "../../shared/t.png"))
    assert [each.code for each in loaded.examine_all()[1]] == ["outside-folder"]


def test_saving_a_tileset_or_its_image_reloads_the_map(game, write):
    watched = WatchedGame(game(tmx(layer([1, 2, 3]))).path)

    def world_after_saving(name, content):
        write(name, content)
        assert any(watched.reload_if_saved(0.1) for _ in range(3))
        return watched.game.world(watched.levels[0])

    world = world_after_saving("g/art/t.png", sheet([BLUE] * 4))
    assert pixels(world, *world.every("scenery")) == [BLUE] * 4
    assert world_after_saving("g/art/t.tsx", TILESET.replace("wall", "big_orc")).count("big_orc") == 1


def test_a_replay_and_a_kept_place_come_out_the_same(game):
    loaded = game(tmx(layer([1, 1, 1]), layer([2, 0, 3])))
    play = Playthrough(loaded)
    play.step("left"), play.step("left")
    continued = load_save(SaveWriter(play.game, play.levels).write(play), loaded, loaded.levels)
    assert things(continued.world) == things(play.world)
    save_replay(play, Path("r.json"))
    Path("g/art").rename("gone")
    replay = open_replay(Path("r.json"), "g")
    again = replay.start()
    assert replay.difference(again) is None
    assert pixels(again.world, again.world.at(0, 0)[0]) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.slow
def test_a_game_with_no_maps_does_not_import_the_parser():
    program = "import sys, ecs_games; ecs_games.load_game('sokoban'); sys.exit('pytiled_parser' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


HERO = '<objectgroup name="Hero"><object type="hero" x="1" y="1"/></objectgroup>'
SQUARE = 'width="6" height="6"'


def objects(*attributes, more=""):
    return (
        f'<objectgroup name="O" {more}>'
        + "".join(f"<object {each}/>" for each in attributes)
        + "</objectgroup>"
    )


def with_tileset(write, attributes="", inside="", size=(2, 2)):
    opening = f'<tileset name="u" tilewidth="{size[0]}" tileheight="{size[1]}" {attributes}>'
    write("g/art/u.tsx", f'{opening}{inside}<image source="t.png"/></tileset>')
    return "../art/u.tsx"


def painted(world):
    """Each pixel of the map that scenery shows in, with two to a cell."""
    found = {}
    for sprite in render(world).sprites():
        if png := getattr(sprite.art.drawing, "png", None):
            side = int(2 * sprite.art.size)
            image = Image.open(io.BytesIO(png)).resize((side, side), Image.Resampling.NEAREST)
            left, top = (2 * each + 1 - side // 2 for each in (sprite.x, sprite.y))
            shown = ((x, y, image.getpixel((x, y))) for x in range(side) for y in range(side))
            found |= {(left + x, top + y): color for x, y, color in shown if color[3]}
    return found


@pytest.mark.parametrize(
    ("placing", "red"),
    [
        ('x="4" y="6" width="2" height="2"', [(6, 3)]),
        ('x="4" y="6" width="4" height="2"', [(8, 3), (9, 3)]),
        ('x="4" y="6" width="2" height="2" rotation="90"', [(6, 8)]),
    ],
)
def test_a_tile_object_has_its_tilesets_offset_scaled_and_turned_with_it(game, write, placing, red):
    source = with_tileset(write, inside='<tileoffset x="2" y="-1"/>')
    world = game(tmx(objects(f'gid="1" {placing}'), HERO, head=SQUARE, source=source)).world()
    assert sorted(at for at, color in painted(world).items() if color == RED) == red


@pytest.mark.parametrize(
    ("mode", "columns"), [("stretch", {2, 3, 4, 5, 6, 7}), ("preserve-aspect-fit", {4, 5})]
)
def test_fill_mode(game, write, mode, columns):
    source = with_tileset(write, f'fillmode="{mode}"')
    text = tmx(objects('gid="1" x="2" y="6" width="6" height="2"'), HERO, head=SQUARE, source=source)
    assert {x for x, _ in painted(game(text).world())} == columns


@pytest.mark.parametrize(("order", "color"), [("right-down", GREEN), ("left-down", RED), ("left-up", RED)])
def test_render_order_says_which_wide_tile_is_on_top(game, write, order, color):
    source = with_tileset(write, size=(4, 2))
    text = tmx(
        layer([1 | ACROSS | DOWN, 2, 0]),
        HERO,
        head=f'width="3" height="1" renderorder="{order}"',
        source=source,
    )
    assert painted(game(text).world())[3, 1] == color


def test_an_object_has_its_own_opacity_or_its_templates(game, write):
    write(
        "g/art/dim.tx",
        '<template><tileset firstgid="1" source="t.tsx"/><object gid="1" opacity="0.4"/></template>',
    )
    placed = ['gid="1" x="0" y="6" opacity="0.8"', 'template="../art/dim.tx" x="4" y="6"']
    shown = painted(game(tmx(objects(*placed, more='opacity="0.5"'), HERO, head=SQUARE)).world())
    assert (shown[0, 4][3], shown[4, 4][3]) == (102, 51)


def test_scenery_keeps_its_layers_offset_to_the_pixel(game):
    world = game(tmx(layer([1, 0, 0], more='offsetx="3" offsety="0"'), HERO)).world()
    assert painted(world)[3, 0] == RED


@pytest.mark.parametrize("shape", ["polygon", "polyline"])
def test_a_template_keeps_its_points(game, write, shape):
    write("g/art/p.tx", f'<template><object type="coin"><{shape} points="0,0 -2,0 -2,-2"/></object></template>')
    world = game(tmx(objects('template="../art/p.tx" x="6" y="6"'), HERO, head=SQUARE)).world()
    assert world.at(2, 2, "coin")


def test_a_layers_class_names_its_kind_unless_a_tile_has_its_own(game):
    group = '<group class="big_orc">' + objects('x="5" y="1"') + "</group>"
    text = tmx(layer([1, 3, 0], more='class="Coin"'), group)
    assert things(game(text).world()) == [((0, 0), "coin"), ((1, 0), "hero"), ((2, 0), "big_orc")]


def orc(properties):
    inside = f"<properties>{properties}</properties>"
    return f'<objectgroup><object type="big_orc" x="3" y="1">{inside}</object></objectgroup>'


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (orc('<property name="helth.hp" type="int" value="2"/>'), 'did you mean "health.hp"'),
        (orc('<property name="HP" type="int" value="2"/>'), 'did you mean "hp"'),
        (orc('<property name="health.hq" type="int" value="2"/>'), '"hq"'),
        (orc('<property name="xyzzy" value="2"/>'), '"xyzzy" sets nothing in a big_orc'),
        (orc('<property name="health" type="bool" value="false"/>'), "cannot take that from a big_orc"),
        (orc('<property name="health" type="class" propertytype="H"/>'), "named health.FIELD"),
        (layer([1, 0, 0], more='mode="multiply"'), 'blend mode "multiply"'),
        (layer([1, 0, 0], more='parallaxx="0.5"'), "parallax"),
        (layer([1, 0, 0], more='class="wal"'), 'did you mean "wall"'),
        ('<group name="G"><properties><property name="solid" value="1"/></properties></group>', '("solid")'),
        (objects('x="1" y="1" width="2" height="2"'), "shapes of no kind"),
        ('<objectgroup><object type="coin" x="1" y="1"><text>Hi</text></object></objectgroup>', "text object"),
    ],
)
def test_what_is_passed_over_is_said(game, part, words):
    [message] = problems(game(tmx(part, HERO)))
    assert ": warning: " in message and words in message
