"""What a kind's list may hold beside components, so that it can start from another kind."""

from collections.abc import Callable
from typing import ParamSpec

P = ParamSpec("P")


class Extends:
    """Start from the components of these kinds. The new kind then also counts as each of them."""

    def __init__(self, kind: str, *more: str) -> None:
        self.kinds = (kind, *more)


class Change:
    """Set some fields of a component, and leave the rest as they are: `Change(Look, color="pink")`."""

    def __init__(self, component: Callable[P, object], /, *arguments: P.args, **fields: P.kwargs) -> None:
        if not isinstance(component, type):
            raise TypeError('Change takes a class and then its fields, as in Change(Look, color="pink")')
        self.component: type = component
        self.arguments, self.fields = arguments, fields


class Without:
    """Take away a component that the kind would inherit."""

    def __init__(self, component: type) -> None:
        if not isinstance(component, type):
            raise TypeError("Without takes a class, as in Without(Collider)")
        self.component = component
