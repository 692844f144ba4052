"""Runs the functions' problems, on plans that are kept for the next call."""

import functools

from . import _native
from ._arrays import Array, Framework, Layout, as_given
from ._problem import Description, Problem

_MOST_PLANS = 128


class Key:
    """A problem with its hash, which would take a tenth of a small call's time."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.device, self._hash = problem, problem.sides[0].device, hash(problem)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self.problem == other.problem


@functools.lru_cache(maxsize=_MOST_PLANS)
def _plan(framework: Framework, key: Key) -> tuple[_native.Plan, int]:
    plan = Description(key.problem).plan(framework)
    return plan, plan.work_bytes


def clear_cache() -> None:
    """Frees the plans of the functions. The latest 128 are kept, with their tables but no work memory."""
    _plan.cache_clear()


def run(framework: Framework, key: Key, x: Array, out: Array, spectrum: Array | None = None) -> None:
    plan, work_bytes = _plan(framework, key)
    arrays = [framework.exported(x), framework.exported(out)]
    if work_bytes or spectrum is not None:
        work = framework.work(work_bytes, key.device) if work_bytes else None
        arrays += [None if one is None else framework.exported(one) for one in (work, None, None, spectrum)]
    plan.run(arrays, framework.stream(key.device), False)


def layout_of_out(framework: Framework, out: Array, wanted: Layout) -> Layout:
    layout = framework.layout(as_given(framework, out, "out", is_written=True))
    if layout.dtype != wanted.dtype:
        raise TypeError(f"out is {layout.dtype}, but the result is {wanted.dtype}")
    if layout.shape != wanted.shape:
        raise ValueError(f"out has the shape {layout.shape}, but the result has {wanted.shape}")
    return layout
