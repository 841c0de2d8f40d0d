from pathlib import Path

import pytest

from ecs_games import Playthrough, Position
from ecs_games.play.replay import open_replay
from ecs_games.rules.turns import Turn
from ecs_games.shell.pages.playback import PlaybackPage
from ecs_games.shell.pages.result import ResultPage

GAME = """
clock = "turn"
levels = '''
{picture}
'''
legend = {{ t = "tile", s = "stone", "." = "floor" }}
components = {{ value = {{ n = 2 }} }}
rules = [{rules}]

[steps]
slide = [{{ match = "a:tile | empty", way = "input", into = "empty | a" }}]
merge = [{{ match = "a:tile | b:tile", way = "input", into = "empty | a", do = "a.n *2" }}]
drop = [
  {{ match = "a:tile | empty", way = "down", into = "empty | a", repeat = true }},
  {{ match = "a:empty", if = "a.y == 0", into = "tile" }},
]

[kinds]
floor = {{ ground = true }}
tile = {{ look = "plate", label = "{{n}}", value = true }}
stone = {{ look = "rock" }}
"""
PUSH = '{ action = "any_way", do = ["settle slide", "run merge", "settle slide"] }'
SWAP = '{ drag = "tile", match = "self | other", into = "other | self" }, { drag = "tile", do = "cancel" }'
CLEAR = '{ click = "stone", do = ["remove", "score +5", "sound eat", "settle drop", "sound drop"] }'


@pytest.fixture
def board(start, write):
    def board(picture, rules):
        return start(write("game.toml", GAME.format(picture=picture, rules=rules)))

    return board


def pieces(console):
    return [sprite for sprite in console.screen().scene.sprites() if sprite.entity]


def film(console, page):
    frames = [pieces(console)]
    while page.presenter.animator.busy:
        console.advance(1 / 60)
        frames.append(pieces(console))
    return frames


def path(frames, entity):
    return [sprite for frame in frames for sprite in frame if sprite.entity == entity]


def test_many_rewrites_are_one_slide(board, console):
    page = board("t....", PUSH)
    page.loop.act("right")
    xs = [frame[0].x for frame in film(console, page)]
    assert (xs[0], xs[-1]) == (0, 4)
    assert xs == sorted(set(xs))


def test_two_that_merge_meet_and_the_survivor_pops(board, console):
    page = board("t.t..", PUSH)
    first, second = page.play.world.every("tile")
    page.loop.act("right")
    frames = film(console, page)
    survivor, met = path(frames, first), path(frames, second)
    assert met[0].x == 2 and met[-1].x > 3.8
    assert {sprite.art.text for sprite in survivor if sprite.x < 4} == {"2"}
    assert max(sprite.art.scale for sprite in survivor) > 1
    assert [(sprite.x, sprite.art.text, sprite.art.scale) for sprite in frames[-1]] == [(4, "4", 1)]


def test_a_cancelled_swap_goes_there_and_back(board, console):
    page = board("tt", SWAP)
    page.loop.act("@0,0>1,0")
    xs = [sprite.x for sprite in path(film(console, page), page.play.world.every("tile")[0])]
    assert (xs[0], max(xs), xs[-1]) == (0, 1, 0)


def test_a_cancel_that_changed_nothing_shows_nothing(board):
    page = board("ts", '{ action = "any_way", do = "cancel" }')
    page.loop.act("left")
    assert not page.presenter.animator.busy


def test_what_is_cleared_shrinks_and_then_the_column_falls_in_from_above(board, console):
    page = board("t\ns", CLEAR)
    (stone,) = page.play.world.every("stone")
    page.loop.act("@0,1")
    old, new = page.play.world.every("tile")
    assert [cue.name for cue in console.cues] == ["eat"]
    assert [popup.text for popup in console.screen().popups] == ["+5"]
    frames = film(console, page)
    assert [cue.name for cue in console.cues] == ["eat", "drop"]
    assert path(frames, stone)[-1].art.scale < 0.3
    assert {sprite.y for sprite in path(frames[: len(path(frames, stone))], old)} == {0}
    assert (path(frames, new)[0].y, path(frames, new)[-1].y) == (-1, 0)


def test_a_move_during_an_animation_is_played_at_once(board, console):
    page = board("t....", PUSH)
    page.loop.act("right")
    page.loop.act("left")
    assert page.play.world.get(1, Position).x == 0
    assert pieces(console)[0].x == 4


def test_undo_stops_it(board, console):
    page = board("t....", PUSH)
    page.loop.act("right")
    console.advance(0.08)
    console.tap("z")
    assert ([sprite.x for sprite in pieces(console)], page.presenter.animator.busy) == ([0], False)


@pytest.mark.slow
def test_the_result_waits_and_keeps_off_the_board(board, console):
    page = board("t\n" + ".\n" * 150 + "s", '{ click = "stone", do = ["remove", "settle drop", "win"] }')
    page.loop.act("@0,151")
    console.wait(1.5)
    assert page.presenter.animator.busy and console.pages[-1] is page and not console.cues
    console.wait(3)
    assert isinstance(console.pages[-1], ResultPage)
    assert console.screen().panel.place == "clear"


def test_a_replay_lets_each_turn_finish_and_a_seek_stops_it(cli, console):
    cli("run", "2048", "--moves", "3(ldru)", "--record", "r.json")
    console.open(page := PlaybackPage(console, open_replay(Path("r.json"))))
    while not page.presenter.animator.busy:
        console.advance(1 / 60)
    tick = page.play.world.tick
    console.wait(0.2)
    assert (page.play.world.tick, page.presenter.animator.busy) == (tick, True)
    console.tap("end")
    assert {sprite.x % 1 + sprite.y % 1 for sprite in pieces(console)} == {0}
    assert not page.presenter.animator.busy


def test_it_can_be_switched_off(board, console):
    console.preferences["animate"] = False
    page = board("t....", PUSH)
    page.loop.act("right")
    assert pieces(console)[0].x == 4


def test_a_label_that_cannot_be_worked_out_half_way_does_not_stop_the_game(start, write):
    rules = '{ action = "any_way", do = ["tile.n = 0", "settle slide", "tile.n = 1"] }'
    page = start(write("game.toml", GAME.format(picture="t..", rules=rules).replace('"{n}"', '"{8 / n}"')))
    page.loop.act("right")
    assert not page.presenter.crash


def test_a_game_without_patterns_is_not_watched(start):
    page = start("sokoban")
    page.loop.act("left")
    assert page.play.world.cache.get(Turn).observer is None


@pytest.mark.parametrize("name", ["2048", "gems"])
@pytest.mark.slow_except("2048")
def test_it_ends_on_the_true_board_and_changes_nothing(start, console, name):
    page, unseen = start(name), Playthrough(name)
    swaps = [f"@{x},{y}>{x + 1},{y}" for y in range(3, 8) for x in range(7)]
    for command in swaps if name == "gems" else ["left", "down", "right", "up"] * 8:
        pieces(console)
        page.loop.act(command)
        unseen.step(command)
        if timeline := page.presenter.animator._timeline:
            page.presenter.animator.skip()
            scene = console.screen().scene
            assert set(timeline.over(scene, timeline.seconds + 0.01).sprites()) == set(scene.sprites())
    assert page.play.score > 0
    assert page.play.world.digest() == unseen.world.digest()
