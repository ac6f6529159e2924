"""Keeping the results of steps, so that a small change of options repeats only the steps that it touches."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

Owner = TypeVar("Owner")
Result = TypeVar("Result")


class Latest:
    """The last result of each step. Results are shared, so nothing may change one."""

    def __init__(self) -> None:
        self._results: dict[str, tuple[Hashable, Any]] = {}

    def __call__(self, step: str, key: Hashable, make: Callable[[], Result]) -> Result:
        """`key` holds all that the result depends on."""
        if step not in self._results or self._results[step][0] != key:
            self._results[step] = key, make()
        return cast(Result, self._results[step][1])


def kept_with(make: Callable[[Owner], Result]) -> Callable[[Owner], Result]:
    """Keeps each result while its owner lives. A result must not refer to its owner, or neither would be freed."""
    results: WeakKeyDictionary[Owner, Result] = WeakKeyDictionary()

    def result_for(owner: Owner) -> Result:
        if owner not in results:
            results[owner] = make(owner)
        return results[owner]

    return result_for
