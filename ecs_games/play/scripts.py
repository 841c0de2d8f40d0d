"""Play with no player: from a script of timed actions, from LURD moves, or by the bot."""

import re
from collections.abc import Iterator

from ecs_games.board.hitboxes import player_moves_freely
from ecs_games.components import Board, Controls, Player
from ecs_games.core import limits
from ecs_games.core.commands import apply_commands
from ecs_games.core.errors import quoted
from ecs_games.core.events import Blocked, Moved
from ecs_games.core.world import World
from ecs_games.loading.language.keys import check_command
from ecs_games.play.playthrough import Playthrough
from ecs_games.play.search.opponent import opponent_commands

Script = dict[int, tuple[str, ...]]
_MOVES = {"l": "left", "u": "up", "r": "right", "d": "down"}
_MOST_MOVES = 1_000_000
_LONGEST_MOVE = 600


def parse_script(text: str, actions: list[str]) -> Script:
    """`0:up 30:+right 50:-right` taps, holds and releases before those ticks."""
    script: dict[int, list[str]] = {}
    for word in text.split():
        found = re.fullmatch(r"([0-9]{1,12}):(\S+)", word)
        if not found:
            raise ValueError(
                f'{quoted(word)} is not TICK:ACTION; write a script such as "0:up 30:+right 50:-right"'
            )
        check_command(found[2], actions)
        commands = script.setdefault(int(found[1]), [])
        commands.append(found[2])
        if len(commands) > limits.COMMANDS_PER_TICK:
            raise ValueError(f"tick {found[1]} is over the limit of {limits.COMMANDS_PER_TICK:,} commands")
    return {tick: tuple(commands) for tick, commands in script.items()}


def off_the_board(script: Script, board: Board) -> Iterator[str]:
    """The script's clicks and drags that miss the board, as they are written."""
    controls = Controls()
    for tick, commands in script.items():
        for command in commands:
            apply_commands(controls, (command,))
            cells = [
                *controls.clicks,
                *controls.right_clicks,
                *(cell for ends in controls.drags for cell in ends),
            ]
            if not all(cell in board for cell in cells):
                yield f"{tick}:{command}"


def parse_moves(text: str) -> list[str]:
    """LURD, in either case, with repeats such as `3r` and `2(dl)`."""
    groups: list[tuple[int, list[str]]] = [(1, [])]
    total = 0
    for digits, mark in re.findall(r"([0-9]*)(.?)", "".join(text.lower().split())):
        count = int(digits[:9] or 1)
        if mark == "(":
            groups.append((count, []))
            continue
        if mark == ")" and len(groups) > 1 and not digits:
            count, moves = groups.pop()
            total -= len(moves)
        elif mark in _MOVES:
            moves = [_MOVES[mark]]
        elif mark or digits:
            raise ValueError(
                f"{quoted(digits + mark)} is not a move; use l, u, r and d, with repeats such as 3r or 2(dl)"
            )
        else:
            continue
        total += count * len(moves)
        if total > _MOST_MOVES:
            raise ValueError(f"these are over {_MOST_MOVES:,} moves; use fewer")
        groups[-1][1].extend(moves * count)
    if len(groups) > 1:
        raise ValueError("a ( in the moves is never closed; add its )")
    return groups[0][1]


def by_script(play: Playthrough, script: Script) -> Iterator[tuple[str, ...]]:
    while True:
        yield script.get(play.world.tick, ())


def by_bot(play: Playthrough) -> Iterator[tuple[str, ...]]:
    while True:
        yield tuple(play.bot_commands())


def against_opponent(play: Playthrough, own: Iterator[tuple[str, ...]]) -> Iterator[tuple[str, ...]]:
    """These commands, with the computer's moves between them and after the last."""
    while True:
        while reply := opponent_commands(play):
            yield reply
        if (commands := next(own, None)) is None:
            return
        yield commands


def by_moves(play: Playthrough, moves: list[str]) -> Iterator[tuple[str, ...]]:
    """Each move is pressed, and then time passes until the player has stepped or been blocked.

    Moves come no faster than from a held key, and wait for a freeze to end.
    """
    ready = 0
    for move in moves:
        while play.world.tick < max(ready, play.world.schedule.frozen_until) and play.world.status == "playing":
            yield ()
        world = play.world
        gaps = [world.ticks(player.repeat) for _, player in world.query(Player) if player.control == "step"]
        ready = world.tick + max(gaps, default=0)
        is_held = world.rate > 1 and player_moves_freely(world)
        yield ("+" * is_held + move,)
        for _ in range(_LONGEST_MOVE if world.rate > 1 else 0):
            if player_stepped(world) or world.status != "playing":
                break
            yield ()
        if is_held:
            yield (f"-{move}",)


def player_stepped(world: World) -> bool:
    steps: list[Moved | Blocked] = [*world.events(Moved), *world.events(Blocked)]
    return any(world.has(step.entity, Player) for step in steps)
