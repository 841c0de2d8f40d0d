"""A game's own component can answer each question that a built-in pack's does."""

from ecs_games import DOWN, LEFT, RIGHT, UP, Game, Kind, Playthrough, Velocity, component
from ecs_games.hooks import (
    Box,
    Clash,
    ContactFilter,
    Crowd,
    Describe,
    Fidgets,
    Habit,
    Heeds,
    Hitbox,
    HoldsCrowd,
    Limbs,
    MadeOf,
    OnGive,
    OnPlace,
    OnTurn,
    Regrows,
    SlipsPast,
    SpriteStyle,
)
from ecs_games.play.inputs import inputs_of
from ecs_games.play.summary import summary
from ecs_games.shell.inspecting import entities
from ecs_games.systems import render
from ecs_games.testing import TestGame


@component
class Odd:
    pass


@component(moves=True)
class Floats:
    height: float = 0.0


def start(drawing, *parts, rules=(), more=None, **odd):
    kinds = {"thing": {"look": "face", "odd": True} | odd, "wall": {"look": "brick red", "collider": "solid"}}
    kinds |= more or {}
    settings = {"legend": {"@": "thing", "#": "wall", ".": []}, "clock": "turn", "check": {}}
    return TestGame(
        Playthrough(Game("g", levels=drawing + "\n", kinds=kinds, rules=rules, parts=[Odd, *parts], **settings))
    )


def test_a_habit_narrows_the_ways_that_an_ai_takes():
    @Habit.on(Odd)
    def sink(world, entity, cell, exits):
        return [(way, end) for way, end in exits if way == DOWN]

    game = start(".@.\n...\n...\n...", sink, ai="wander")
    game.tick(3)
    assert game.cell("thing") == (1, 3)


def test_one_that_slips_past_a_solid_is_not_stopped_by_it():
    game = start("@##", SlipsPast.on(Odd)(lambda world, mover, solid: solid == 2), player=True)
    game.moves("rr")
    assert game.cell("thing") == (1, 0)


def test_limbs_go_at_a_respawn_and_are_grown_again():
    limbs = Limbs.on(Odd)(lambda world, entity: world.every("wall"))
    regrow = Regrows.on(Odd)(lambda world, entity: world.place("wall", 1, 0))
    game = start("@..#", limbs, regrow, rules=[{"who": "thing", "after": 1, "do": "respawn"}], player=True)
    game.tick(2)
    assert game.picture == "@#"


def test_a_crowd_is_counted_and_shown():
    game = start("@...", HoldsCrowd.on(Odd)(lambda world, entity: Crowd("wall", 2, [(1, 0), (3, 0)])))
    assert (game.world.count("wall"), game.picture) == (2, " # #")


def test_what_fidgets_is_drawn_away_from_its_place():
    game = start("@", Fidgets.on(Odd)(lambda world, entity, seconds: (0, -seconds, UP)))
    assert [sprite[:2] for sprite in render(game.world, seconds=0.25).sprites()] == [(0, -0.25)]


def test_a_cell_looks_like_what_it_is_made_of():
    game = start("@", MadeOf.on(Odd)(lambda world, entity: ("wall",)))
    assert [(sprite.art.shape, sprite.art.color) for sprite in render(game.world).sprites()] == [
        ("brick", "red")
    ]


def test_a_clash_is_a_warning():
    game = start("@", Clash.on(Odd)(lambda kind: f"{kind.name} is odd; even it out"))
    assert [each.message for each in game.playthrough.game.warnings] == [
        "in the kind thing, thing is odd; even it out"
    ]


def test_a_component_names_the_actions_that_it_heeds():
    game = start("@", Heeds.on(Odd)(lambda odd: {"up": "flap", "down": ""}), player=True)
    assert inputs_of(game.playthrough).names == {"up": "flap", "left": "left", "right": "right"}


def test_movement_and_input_leave_alone_what_another_component_moves():
    game = start("@...", Floats, floats=True, player=True, velocity="right 1")
    game.moves("rr")
    assert game.cell("thing") == (0, 0)
    game.world.remove(game.world.every("thing")[0], Floats)
    game.tick()
    assert game.cell("thing") == (1, 0)


def test_a_hitbox_says_where_it_is_drawn_and_what_agents_see():
    hitbox = Hitbox.on(Floats)(lambda floats, cell: Box(cell[0], cell[1] - floats.height, vy=-2))
    game = start("..\n.@", Floats, hitbox, floats={"height": 0.25}, player=True)
    assert [sprite[:2] for sprite in render(game.world).sprites()] == [(1, 0.75)]
    assert summary(game.playthrough)["actors"][0]["body"] == {"x": 1, "y": 0.75, "vx": 0, "vy": -2, "angle": 0}


def test_a_contact_filter_drops_some_touches():
    only_the_last = ContactFilter.on(Odd)(lambda world, entity, other: world.cell_of(other) == (2, 0))
    rules = [
        {"event": "start", "do": ["spawn coin at (1, 0)", "spawn coin at (2, 0)"]},
        {"who": "thing", "touches": "coin", "do": "remove other"},
    ]
    game = start("@..", only_the_last, rules=rules, more={"coin": {"look": "star"}}, player=True)
    game.moves("rr")
    assert game.cell("coin") == (1, 0)


def test_a_style_changes_the_sprites():
    twin = SpriteStyle.on(Odd)(lambda canvas, entity, look, sprites: [*sprites, sprites[0]._replace(x=1)])
    assert [sprite.x for sprite in render(start("@.", twin).world).sprites()] == [0, 1]


def test_a_component_describes_itself_to_the_inspector():
    world = start("@", Describe.on(Odd)(lambda world, entity: [("mood", "odd")])).world
    assert (" mood", "odd") in [(line.text, line.value) for line in entities.summary(world, 1)]


def test_a_component_is_told_how_it_was_placed():
    heard = []
    listen = OnPlace.on(Odd)(lambda world, entity, placement: heard.append((placement, dict(placement.source))))
    rules = [{"who": "wall", "after": 1, "do": ["spawn thing at right heading right", "become thing"]}]
    start("#.", listen, rules=rules, velocity=0).tick(2)
    assert [(each.cause, each.maker, each.heading, source[Kind].name) for each, source in heard] == [
        ("spawn", 1, RIGHT, "wall"),
        ("become", None, None, "wall"),
    ]


def test_a_component_may_do_its_own_turning():
    refuse_up = OnTurn.on(Odd)(lambda world, entity, way: way == UP)
    rules = [{"who": "thing", "after": 1, "do": ["turn left", "turn up"]}]
    game = start("...@", refuse_up, rules=rules, velocity=0)
    game.tick(2)
    assert game.world.get(1, Velocity).heading == LEFT


def test_a_gift_can_be_merged_into_a_component():
    @OnGive.on(Floats)
    def add_up(world, entity, gift, fields, restoring):
        world.get(entity, Floats).height += gift.height

    rules = [{"who": "thing", "after": 1, "do": "give lift"}]
    game = start(
        "@", Floats, add_up, rules=rules, more={"lift": {"floats": {"height": 2}}}, floats={"height": 1}
    )
    game.tick(2)
    assert game.world.get(1, Floats).height == 3
