"""Keep a call from a release working after one of its parameters has been renamed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def formerly(**new_names: str) -> Callable[[F], F]:
    """`@formerly(channel="table_id")` takes `channel=` for `table_id=`."""

    def decorate(function: F) -> F:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            return function(*args, **{new_names.get(name, name): kwargs[name] for name in kwargs})

        vars(call)["new_names"] = new_names
        return cast(F, call)

    return decorate
