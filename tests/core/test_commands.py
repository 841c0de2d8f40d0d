def test_commands_tap_hold_release_and_click(world):
    world.step("fire", "+left", "@3,4")
    assert (world.controls.pressed, world.controls.held, world.controls.clicks) == (
        ("fire", "left"),
        ("left",),
        ((3, 4),),
    )
    world.step()
    assert (world.controls.pressed, world.controls.held, world.controls.clicks) == ((), ("left",), ())
    world.step("-left")
    assert world.controls.held == ()


def test_held_actions_are_listed_oldest_first_and_once_each(world):
    world.step("+left", "+up", "+fire", "+left", "-up")
    assert world.controls.held == ("fire", "left")


def test_right_clicks_and_drags_last_for_one_tick(world):
    controls = world.controls
    world.step("@1,2", "@3,4,right", "@5,6>7,8", "@2,1", "@4,3,right", "@8,7>6,5")
    assert controls.clicks == ((1, 2), (2, 1))
    assert controls.right_clicks == ((3, 4), (4, 3))
    assert controls.drags == (((5, 6), (7, 8)), ((8, 7), (6, 5)))
    world.step()
    assert controls.clicks == controls.right_clicks == controls.drags == ()


def test_the_key_repeat_lasts_until_it_is_set_again(world):
    world.step("=9,2")
    world.step()
    assert (world.controls.repeat, world.controls.pressed) == ((9, 2), ())
