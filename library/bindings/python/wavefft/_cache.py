"""Runs the functions' problems, on plans that are kept for the next call."""

import functools

from . import _native
from ._arrays import Array, Framework, Layout
from ._problem import Description, Problem

_MOST_PLANS = 128


class Key:
    """A problem with its hash, which would take a tenth of a small call's time."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self._hash = problem, hash(problem)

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


def run(framework: Framework, key: Key, x: Array, out: Array | None, spectrum: Array | None = None) -> Array:
    """Returns `out`, or if that is None, a new array."""
    source, target = key.problem.sides
    result = framework.empty(target.shape, target.dtype, target.device) if out is None else out
    if 0 in source.shape:
        result[...] = 0
        return result
    plan, work_bytes = _plan(framework, key)
    arrays = [framework.exported(x), framework.own(result) if out is None else framework.exported(out)]
    if work_bytes or spectrum is not None:
        work = framework.work(work_bytes, source.device) if work_bytes else None
        arrays += [None if one is None else framework.exported(one) for one in (work, None, None, spectrum)]
    plan.run(arrays, framework.stream(source.device), False)
    return result


def written_to(problem: Problem, out: Layout, in_place: bool) -> Problem:
    source, target = problem.sides
    if out.dtype != target.dtype:
        raise TypeError(f"out is {out.dtype}, but the result is {target.dtype}")
    if out.shape != target.shape:
        raise ValueError(f"out has the shape {out.shape}, but the result has {target.shape}")
    return problem._replace(sides=(source, out), in_place=in_place)
