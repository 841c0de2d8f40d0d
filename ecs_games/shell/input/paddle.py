"""A paddle follows a finger. It does so by holding the game's own keys, so replays and speed limits apply."""

from ecs_games.board.hitboxes import box_of
from ecs_games.components import Player, Position
from ecs_games.core.world import World
from ecs_games.scene.camera.view import Point
from ecs_games.shell.input.buffer import InputBuffer

_WAYS = (("left", "right"), ("up", "down"))
# How near is near enough, in cells: for a player that steps, and for one that moves freely.
_NEAR_CELL, _NEAR_POINT = 0.6, 0.2
_COASTING_SECONDS = 0.045


class PaddleDrag:
    def __init__(self) -> None:
        self.targets: dict[int, Point] = {}
        """For each player's number, the point of the board that its finger is at."""
        self._held: dict[int, str] = {}

    def let_go(self) -> None:
        self.targets, self._held = {}, {}

    def free_player(self, world: World, point: Point) -> int | None:
        """The number of the nearest player that has no finger yet."""
        distances = {
            player.number: abs(position.x - point[0]) + abs(position.y - point[1])
            for _, position, player in world.query(Position, Player)
            if player.number not in self.targets
        }
        return min(distances, key=distances.__getitem__, default=None)

    def steer(self, world: World, keys: InputBuffer) -> None:
        """Press and release keys for the next tick."""
        if not (self.targets or self._held):
            return
        wanted = {
            player.number: action
            for entity, position, player in world.query(Position, Player)
            if player.number in self.targets
            and (action := _action_towards(world, entity, position, player, self.targets[player.number]))
        }
        for number, _ in self._held.items() - wanted.items():
            keys.release(f"finger{number}")
        for number, action in sorted(wanted.items() - self._held.items()):
            keys.press(f"finger{number}", action)
        self._held = wanted


def _action_towards(world: World, entity: int, position: Position, player: Player, target: Point) -> str:
    axis = int(any(dy for _, dy in player.ways))
    if box := box_of(world, entity):
        # It lets go early enough to come to rest at the finger, or it would shiver around it.
        at, speed = (box.x, box.y)[axis], (box.vx, box.vy)[axis]
        gap, near = target[axis] - at, _NEAR_POINT + abs(speed) * _COASTING_SECONDS
    else:
        gap, near = target[axis] - position.cell[axis], _NEAR_CELL
    if abs(gap) <= near:
        return ""
    way = _WAYS[axis][gap > 0]
    return f"p2.{way}" if player.number == 2 else way
