"""Runs the functions' problems, on plans that are kept for the next call."""

import functools

from . import _native
from ._arrays import Array, Framework, Layout, as_given
from ._problem import Description, Problem

_MOST_PLANS = 128


@functools.lru_cache(maxsize=_MOST_PLANS)
def _plan(framework: Framework, problem: Problem) -> _native.Plan:
    return Description(problem).plan(framework)


def clear_cache() -> None:
    """Frees the plans of the functions. The latest 128 are kept, with their tables but no work memory."""
    _plan.cache_clear()


def run(framework: Framework, problem: Problem, x: Array, out: Array, spectrum: Array | None = None) -> None:
    plan, device = _plan(framework, problem), problem.sides[0].device
    size = plan.work_bytes
    work = framework.work(size, device) if size else None
    arrays = [
        framework.exported(x),
        framework.exported(out),
        None if work is None else framework.exported(work),
    ]
    if spectrum is not None:
        arrays += [None, None, framework.exported(spectrum)]
    plan.run(arrays, framework.stream(device), False)


def layout_of_out(framework: Framework, out: Array, wanted: Layout) -> Layout:
    layout = framework.layout(as_given(framework, out, "out", is_written=True))
    if layout.dtype != wanted.dtype:
        raise TypeError(f"out is {layout.dtype}, but the result is {wanted.dtype}")
    if layout.shape != wanted.shape:
        raise ValueError(f"out has the shape {layout.shape}, but the result has {wanted.shape}")
    return layout
