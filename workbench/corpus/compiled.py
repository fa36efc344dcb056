"""How hot loops are compiled. Importing this loads numba, so start-up paths stay clear of it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled(function: Function, **options: object) -> Function:
    dispatcher = numba.njit(nogil=True, **options)(function)
    with suppress(RuntimeError):  # with no folder that it may write in, it compiles at each start
        dispatcher.enable_caching()
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    return _compiled(function)


def fast_kernel(function: Function) -> Function:
    """For floating-point sums whose order does not matter."""
    return _compiled(function, fastmath=True, error_model="numpy")
