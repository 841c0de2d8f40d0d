import random

from ecs_games.scene.camera.view import View
from ecs_games.shell.editing.renderer import DraftRenderer
from ecs_games.systems import render


def pictures(scene, view):
    return {(each.x, each.y, each.art) for each in scene.sprites() if view.shows(each.x, each.y)}


def test_after_any_strokes_and_scrolls_it_shows_what_a_new_world_would(edit):
    document = edit("\n".join(["#" * 24] + ["#" + "G. g" * 5 + "  #"] * 14 + ["#" * 24])).document
    renderer, dice = DraftRenderer(document), random.Random(1)
    for _ in range(12):
        view = View(dice.randrange(18), dice.randrange(12), 6, 4)
        for _ in range(8):
            document.paint([(dice.randrange(24), dice.randrange(16))], dice.choice(" #.GGP"))
            scene = renderer.scene(view)
        fresh = document.game.world(document.level(), started=False).run(render)
        assert pictures(scene, view) == pictures(fresh, view)


def test_it_holds_only_what_is_near_the_view_and_a_stroke_makes_only_what_it_paints(edit):
    document = edit("\n".join(["." * 300] * 300)).document
    renderer, view = DraftRenderer(document), View(100, 100, 10, 10)
    renderer.scene(view)
    before = set(renderer.world.entities())
    document.paint([(105, 105)], "#")
    renderer.scene(view)
    assert (len(before), len(before ^ set(renderer.world.entities()))) == (18 * 18, 2)


def test_a_stray_or_a_kind_with_nothing_to_show_is_shown_as_its_character(console, edit):
    edit('+++\nkinds.mark = {}\nlegend.m = "mark"\n+++\n#####\n#Pm?#\n#####\n')
    assert console.screen().popups == ((2, 1, "m"), (3, 1, "?"))


def test_a_marker_is_shown_as_what_appears_there(console, edit):
    edit("#####\n#PF.#\n#####\n")
    screen = console.screen()
    [brush] = [each for each in screen.toolbox.brushes if each.caption == "F"]
    [sprite] = [each for each in screen.scene.sprites() if (each.x, each.y) == (2, 1)]
    assert (brush.icon.shape, sprite.art.shape, screen.popups) == ("cherries", "cherries", ())
