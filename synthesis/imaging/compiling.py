"""How the inner loops are compiled, and how the machine code is kept between runs.

numba takes its cache to be fresh while the function's own file is unchanged. But the machine code also holds the
functions and constants of other files, so here a change to any file of the engine compiles everything again.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

ENGINE = Path(__file__).parents[1]
SOURCE_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(ENGINE.rglob("*.py")))).hexdigest()


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CacheFile(self.cache_path, self._impl.filename_base, SOURCE_DIGEST)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """numba's own first imports all that it can compile, which takes longer than a drawing.

        Kept code needs only the runtime, unless it hashes text. Compiling imports the rest for itself.
        """
        rtsys.initialize(context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


class _CacheFile(IndexDataCacheFile):  # type: ignore[misc]
    """A file that a crash or a full disk has emptied or cut off counts as missing, and is written again."""

    def _load_index(self) -> Any:
        try:
            return super()._load_index()
        except (EOFError, UnpicklingError):
            return {}

    def _load_data(self, name: str) -> Any:
        try:
            digest, code = super()._load_data(name)
        except (EOFError, UnpicklingError, ValueError):
            return None
        # The index is written first, so after a crash it may point to the code of an earlier version.
        return code if digest == SOURCE_DIGEST else None

    def _save_data(self, name: str, code: Any) -> None:
        super()._save_data(name, (SOURCE_DIGEST, code))


def compiler(**settings: Any) -> Callable[[Callable[..., Any]], Any]:
    """As `numba.njit(cache=True, **settings)`."""

    def decorate(function: Callable[..., Any]) -> Any:
        dispatcher = numba.njit(**settings)(function)
        dispatcher._cache = _Cache(function)
        return dispatcher

    return decorate


# With NumPy's error model a division needs no check, so loops that divide can be vectorised.
compiled = compiler(fastmath=True, error_model="numpy")
inlined = compiler(fastmath=True, error_model="numpy", forceinline=True)
