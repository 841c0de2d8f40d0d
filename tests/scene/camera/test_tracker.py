from itertools import pairwise

import pytest

from ecs_games import Playthrough, Position
from ecs_games.components import Board, Camera
from ecs_games.frontends.image.still import paint, size_for
from ecs_games.frontends.shared.layout import lay_out
from ecs_games.frontends.shared.theme import THEMES
from ecs_games.loading.problems import LoadError
from ecs_games.scene import scenery
from ecs_games.scene.animation.easing import Easing
from ecs_games.scene.camera.tracker import Tracker
from ecs_games.scene.camera.view import Display, in_portrait
from ecs_games.shell.screen import Mark, Popup, Screen, Spark
from ecs_games.systems import render

KINDS = """
legend = { "@" = "hero", "2" = "friend", "#" = "wall", g = "ghost" }
kinds.wall.look = "wall slate"
kinds.ghost = { look = "ghost red", velocity = "down 30", edge = "wrap" }
kinds.hero = { look = "face sky", player = "steer", velocity = 7 }
kinds.friend = { look = "face lime", player = { number = 2 } }
"""
FOLLOWING = 'camera = { follows = "hero", size = [20, 12] }'
ROOMS = "camera = { size = [20, 12], rooms = true }"


class Film:
    def __init__(self, play):
        self.play, self.world, self.tracker, self.easing = play, play.world, Tracker(), Easing()
        self.hero = self.world.every("hero")[0]

    def frame(self, *actions):
        self.play.step(*actions)
        self.tracker.advance(1 / 60)
        self.easing.advance(1 / 60)
        self.scene = render(self.play.world, easing=self.easing, tracker=self.tracker)
        return self.scene.view

    def frames(self, count, *actions):
        return [self.frame(*actions), *(self.frame() for _ in range(count - 1))]

    def put(self, x, y, who="hero"):
        position = self.world.get(self.world.every(who)[0], Position)
        position.x, position.y = x, y


@pytest.fixture
def film(write):
    def film(top=FOLLOWING, hero=(30, 20), size=(60, 40), others=()):
        cells = {(0, 0): "#", (size[0] - 1, size[1] - 1): "#", hero: "@"} | dict(others)
        rows = ("".join(cells.get((x, y), ".") for x in range(size[0])) for y in range(size[1]))
        write("g/level.txt", "\n".join(rows))
        write(
            "g/game.toml",
            f'levels = "level.txt"\n{top}\n{KINDS}'.replace('g = "ghost"', 'g = "ghost", "." = []'),
        )
        return Film(Playthrough("g", seed=0))

    return film


@pytest.mark.parametrize(("hero", "corner"), [((30, 20), (21, 15)), ((1, 1), (0, 0)), ((58, 38), (40, 28))])
def test_it_begins_centred_and_keeps_to_the_board(film, hero, corner):
    assert film(hero=hero).frame() == (*corner, 20, 12)


def test_a_small_board_is_shown_whole(film):
    assert film(hero=(3, 3), size=(10, 8)).frame() is None
    assert film(hero=(3, 3), size=(50, 8)).frame()[2:] == (20, 8)


def test_past_the_dead_zone_the_hero_keeps_to_one_pixel_as_the_board_scrolls(film):
    shot, lefts, pixels = film(), [], set()
    assert len(set(shot.frames(1) + shot.frames(10, "right"))) == 1
    shot.frames(20)
    for _ in range(60):
        lefts.append(shot.frame().left)
        board = lay_out(Screen(shot.scene), 811, 600, THEMES["dark"]).board
        pixels.add(board.corner[0] + int(shot.scene.moving[0].x * board.cell + 0.5))
    assert len(pixels) == 1
    assert all(0 < after - before < 0.2 for before, after in pairwise(lefts))


def test_it_snaps_on_a_leap_and_on_a_rewind(film):
    shot = film()
    shot.frame()
    before = shot.world.snapshot()
    shot.frames(25, "right")
    shot.world.restore(before)
    assert shot.frame().left == 21
    shot.put(12, 9)
    assert shot.frame()[:2] == (3, 4)


def test_it_snaps_across_a_wrapping_edge(film):
    shot = film(f'{FOLLOWING}\nedges = "wrap"', hero=(58, 20))
    assert {view.left for view in shot.frames(40, "right")} == {40, 0}


def test_it_waits_when_the_followed_is_gone(film):
    shot = film()
    view = shot.frame()
    shot.world.despawn(shot.hero)
    assert set(shot.frames(5)) == {view}


def test_two_players_share_it_until_they_are_too_far_apart(film):
    shot = film("camera.size = [20, 12]", others={(43, 20): "2"})
    view = shot.frame()
    assert view.shows(30, 20)
    assert view.shows(43, 20)
    shot.put(59, 20, "friend")
    assert shot.frames(60)[-1].left == 21


def test_rooms_flip_with_a_short_slide(film):
    lefts = [view.left for view in film(ROOMS, hero=(17, 5)).frames(70, "right")]
    assert (lefts[0], lefts[-1]) == (0, 20)
    assert lefts == sorted(lefts)
    assert 10 < len(set(lefts)) < 30


def test_a_terminal_smaller_than_a_room_scrolls_inside_it(film):
    shot = film(ROOMS, hero=(21, 13))
    shot.tracker.display = Display((12, 8), (12, 8), coarse=True)
    assert shot.frame() == (20, 12, 12, 8)


def test_without_a_camera_only_an_illegible_board_scrolls(film):
    shot = film("")
    assert shot.frame() is None
    shot.tracker.display = Display((60, 40), (30, 20))
    assert shot.frame() is None
    shot.tracker.display = Display((59, 40), (30, 20))
    assert shot.frame()[2:] == (30, 20)


def test_a_level_may_have_its_own(film, write):
    film()
    write("g/level.txt", "+++\ncamera.size = [4, 1]\n+++\n@........#")
    assert render(Playthrough("g").world).view == (0, 0, 4, 1)


def test_it_changes_no_digest(film):
    plain, filmed = film(""), film()
    for shot in (plain, filmed):
        shot.frames(30, "left")
    assert plain.world.digest() == filmed.world.digest()


def test_what_moves_out_of_view_is_not_looked_at(film, monkeypatch):
    shot, looked_at = film(hero=(2, 2), others={(x, 5): "g" for x in range(35, 59)}), set()
    look_of = scenery.look_of
    monkeypatch.setattr(scenery, "look_of", lambda world, each: (looked_at.add(each), look_of(world, each))[1])
    shot.frames(20)
    assert looked_at.isdisjoint(shot.world.every("ghost"))
    assert [sprite.entity for sprite in shot.scene.moving] == [shot.hero]


def test_what_changed_out_of_view_is_right_when_the_view_returns(film):
    shot = film(hero=(2, 2), others={(5, 5): "#", (6, 5): "#"})
    shot.frame()
    shot.put(50, 30)
    shot.frame()
    shot.world.despawn(shot.world.at(5, 5)[0])
    shot.world.place("wall", 7, 5)
    shot.frame()
    shot.put(2, 2)
    shot.frame()
    whole = shot.world.clone()
    whole.set_resource(Camera())
    assert set(shot.scene.rows[5]) == set(render(whole).rows[5])
    assert {sprite.x for sprite in shot.scene.rows[5]} == {6, 7}


def test_nothing_out_of_view_is_painted_and_clicks_find_their_cells(film):
    shot = film()
    shot.frames(33, "right")
    scene, size = shot.scene, size_for(shot.scene, 400)
    far = {
        "marks": (Mark((20, 20), "red"),),
        "sparks": (Spark(21, 20, 1, "red"),),
        "popups": (Popup(5, 20, "x"),),
    }
    assert paint(Screen(scene, **far), size) == paint(Screen(scene), size)
    frame = lay_out(Screen(scene), *size, THEMES["dark"])
    assert frame.cell_at(*frame.board.point(33, 19)) == (33, 19)


@pytest.mark.parametrize(
    ("camera", "words"),
    [("size = [0, 5]", "at least one cell"), ("rooms = true", "add size"), ('follows = "herro"', "hero")],
)
def test_a_bad_camera_is_told_with_its_line(film, camera, words):
    with pytest.raises(LoadError, match=f"(?s)game.toml:2.*{words}"):
        film(f"camera = {{ {camera} }}")


@pytest.mark.parametrize(
    "own",
    ['tags = ["camera"]', "components.camera.zoom = 1", 'kinds.camera.look = "star"', "variables.camera = 1"],
)
def test_a_game_may_use_the_name_itself(film, own):
    shot = film(own)
    assert (shot.frame(), list(shot.play.game.warnings)) == (None, [])


def test_a_games_own_resource_of_that_name_wins(film, write):
    write("g/own.py", "from ecs_games import resource\n\n@resource\nclass Camera:\n    zoom: int = 1\n")
    shot = film("camera.zoom = 3")
    assert (shot.frame(), shot.world.resources.find(Camera), list(shot.play.game.warnings)) == (None, None, [])


@pytest.mark.parametrize(("height", "size"), [(100, (14, 17)), (15, (16, 15)), (12, (20, 12))])
def test_on_an_upright_screen_a_view_is_as_large_but_taller(height, size):
    assert in_portrait((20, 12), Board(100, height)) == size
