"""Each board game against a plain implementation, over seeded random play."""

import itertools
import random
from functools import cache

import pytest

from ecs_games import Kind, Position

EIGHT = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def cells(game, selector, read=lambda entity: True):
    return {game.world.get(entity, Position).cell: read(entity) for entity in game.world.every(selector)}


def field(game, component, name):
    return lambda entity: getattr(game.world.get(entity, game.world.component_types[component]), name)


def pushed(tiles, way):
    after, gained = {}, 0
    for line in range(4):
        path = [(at, line) if way in ("left", "right") else (line, at) for at in range(4)]
        path = path if way in ("left", "up") else path[::-1]
        waiting, merged = [tiles[cell] for cell in path if cell in tiles], []
        while waiting:
            merged.append(waiting.pop(0))
            if waiting and waiting[0] == merged[-1]:
                merged[-1] += waiting.pop(0)
                gained += merged[-1]
        after |= dict(zip(path, merged, strict=False))
    return after, gained


@pytest.mark.slow_except("0")
@pytest.mark.parametrize("seed", range(6))
def test_2048(play, seed):
    game, dice, ways = play("2048", seed=seed), random.Random(seed), ["left", "right", "up", "down"]
    tiles, dealt = cells(game, "tile", field(game, "value", "n")), []
    assert len(tiles) == 2
    while any(pushed(tiles, way)[0] != tiles for way in ways):
        assert game.status == "playing"
        way, score = dice.choice(ways), game.score
        expected, gained = pushed(tiles, way)
        game.press(way), game.tick()
        before, tiles = tiles, cells(game, "tile", field(game, "value", "n"))
        new = [n for cell, n in tiles.items() if cell not in expected]
        assert (expected.items() <= tiles.items(), len(new), game.score) == (
            True,
            expected != before,
            score + gained,
        )
        assert len(tiles) == game.value("tile")
        dealt += new
    assert (game.status, set(dealt)) == ("lost", {2, 4})
    assert dealt.count(4) < len(dealt) / 4


def test_2048_goes_on_after_the_win(play):
    game = play("2048", '+++\nlegend.K = { kind = "tile", value = 1024 }\n+++\nKK..\n....')
    game.moves("l")
    assert (game.status, game.value("max(tile.n)"), "2048" in game.banner) == ("playing", 2048, True)


@pytest.mark.slow_except("1-0", "1-1")
@pytest.mark.parametrize(("level", "seed"), [*((1, seed) for seed in range(8)), (2, 0), (3, 1)])
def test_mines(play, level, seed):
    game, dice = play("mines", seed=seed, level=level), random.Random(seed)
    board = sorted(cells(game, "cover"))
    first = dice.choice(board)
    game.click(*first), game.tick()
    mines, opened, flags = set(cells(game, "mine")), set(), set()
    assert (len(board), len(mines)) == [(81, 10), (256, 40), (480, 99)][level - 1]

    @cache
    def beside(cell):
        return frozenset((cell[0] + dx, cell[1] + dy) for dx, dy in EIGHT).intersection(board)

    def dig(first):
        waiting = set(first)
        while waiting:
            opened.add(cell := waiting.pop())
            flags.discard(cell)
            waiting |= set() if cell in mines or beside(cell) & mines else beside(cell) - opened

    assert not (beside(first) | {first}) & mines
    dig({first})
    while not opened & mines and len(opened) < len(board) - len(mines):
        assert cells(game, "open", field(game, "clue", "n")) == {
            cell: len(beside(cell) & mines) for cell in opened
        }
        assert (game.status, game.value("sum(cover.flag)")) == ("playing", len(flags))
        cell = dice.choice(board if dice.random() < 0.3 else sorted(set(board) - opened - (flags & mines)))
        slips = seed % 2 and dice.random() < 0.1
        if (cell in mines) != slips:
            game.click(*cell, "right")
            flags ^= {cell} - opened
        else:
            game.click(*cell)
            satisfied = len(beside(cell) & flags) == len(beside(cell) & mines)
            dig((beside(cell) if satisfied else set()) - flags - opened if cell in opened else {cell} - flags)
        game.tick()
    assert game.status == ("lost" if opened & mines else "won")


@pytest.mark.slow_except("0", "1", "2")
@pytest.mark.parametrize("seed", range(25))
def test_four(play, seed):
    game, dice, discs, line = play("four", seed=seed), random.Random(seed), {}, set()
    while not line and len(discs) < 42:
        assert game.status == "playing"
        x, side = dice.randrange(7), len(discs) % 2
        game.click(x, dice.randrange(7)), game.tick()
        if (y := 6 - sum(cell[0] == x for cell in discs)) > 0:
            discs[x, y] = side
        assert cells(game, "disc", field(game, "owner", "side")) == discs
        fours = (
            [(x + dx * n, y + dy * n) for n in range(4)] for (x, y), (dx, dy) in itertools.product(discs, EIGHT)
        )
        line = {cell for four in fours if all(discs.get(each) == side for each in four) for cell in four}
    assert (game.status, set(cells(game, "lit"))) == ("won", line)


@pytest.mark.parametrize(
    ("columns", "words"),
    [("0101010", "RED WINS"), ("60101010", "WINS"), ("010101101010232323323232454545545454666666", "DRAW")],
)
def test_four_says_how_it_ended(cli, columns, words):
    script = " ".join(f"{tick}:@{x},3" for tick, x in enumerate(columns))
    result = cli("run", "four", "--input", script, "--json").stdout
    assert words in result
    assert ("RED" in result) == (words == "RED WINS")


def lined(gems):
    threes = ([(x + dx * n, y + dy * n) for n in range(3)] for x, y in gems for dx, dy in ((1, 0), (0, 1)))
    return {
        cell for three in threes if all(gems.get(each) == gems[three[0]] for each in three) for cell in three
    }


def swapped(gems, one, two):
    return gems | {one: gems[two], two: gems[one]}


def swaps(gems):
    return [((x, y), two) for x, y in sorted(gems) for two in ((x + 1, y), (x, y + 1)) if two in gems]


def kinds_of_gems(game):
    return cells(game, "gem", lambda entity: game.world.get(entity, Kind).name)


@pytest.mark.slow_except("0")
@pytest.mark.parametrize("seed", range(2))
def test_gems(play, seed, monkeypatch):
    game, dice, supply = play("gems", seed=seed), random.Random(seed), {x: [] for x in range(8)}
    place = type(game.world).place

    def note_and_place(world, kind, x, y, *rest):
        supply[x].append(getattr(kind, "name", kind))
        return place(world, kind, x, y, *rest)

    # The plain game is dealt the same new gems.
    monkeypatch.setattr(type(game.world), "place", note_and_place)
    turns = longest = 0
    while game.status == "playing":
        gems, score = kinds_of_gems(game), game.score
        good = [pair for pair in swaps(gems) if lined(swapped(gems, *pair))]
        assert (len(gems), lined(gems), bool(good)) == (64, set(), True)
        pair = dice.choice(good if dice.random() < 0.7 else swaps(gems))
        game.drag(*dice.sample(pair, 2)), game.tick()
        gems, chain = swapped(gems, *pair) if pair in good else gems, 0
        while gone := lined(gems):
            chain += 1
            score += 10 * chain * len(gone)
            for x in range(8):
                column = [gems[x, y] for y in range(7, -1, -1) if (x, y) not in gone]
                column += [supply[x].pop(0) for _ in range(8 - len(column))]
                gems |= {(x, 7 - up): kind for up, kind in enumerate(column)}
        turns, longest = turns + (pair in good), max(longest, chain)
        stuck = not any(lined(swapped(gems, *pair)) for pair in swaps(gems))
        assert (game.score, kinds_of_gems(game) == gems or stuck) == (score, True)
    assert (turns, longest > 1) == (30, True)


def test_gems_reshuffles_when_no_move_is_left(play):
    names = sorted(set(kinds_of_gems(play("gems")).values()))
    for seed in range(40):
        game = play("gems", seed=seed)
        world, gems = game.world, {(x, y): names[(x + 2 * y) % 6] for x in range(8) for y in range(8)}
        gems |= {(0, 0): names[4], (1, 0): names[4], (3, 0): names[4]}
        for entity in world.every("gem"):
            world.despawn(entity)
        for (x, y), name in gems.items():
            world.place(name, x, y)
        game.drag((3, 0), (2, 0)), game.tick()
        after = kinds_of_gems(game)
        assert not lined(after)
        assert any(lined(swapped(after, *pair)) for pair in swaps(after))
        if game.banner:
            break
    assert sum(after[cell] != gems[cell] for cell in gems) > 12
    assert game.banner == "RESHUFFLE"
