"""Convolving, resampling and transposing, each in as few passes as the library can."""

import itertools
import math
from typing import Literal

from ._arrays import Array, Framework, Layout, as_given, framework_of, start_together
from ._cache import Key, run, written_to
from ._problem import FORMATS, Axis, Problem, Window
from ._scipy import fftn, rfftn
from ._transform import COMPLEX_OF, Shape, dimensions_of, integers, precision_of, readable


def _inexact(framework: Framework, x: Array) -> Array:
    x = framework.adopt(x)
    dtype = framework.layout(x).dtype
    return x if readable(dtype) == dtype else framework.converted(x, readable(dtype))


def _result(
    framework: Framework, problem: Problem, x: Array, out: Array | None = None, spectrum: Array | None = None
) -> Array:
    if out is not None:
        given = as_given(framework, out, "out", is_written=True)
        problem = written_to(problem, framework.layout(given), start_together(framework, x, given))
    return run(framework, Key(problem), x, out, spectrum)


def _smooth_length(least: int) -> int:
    odd: list[int] = [3**a * 5**b * 7**c for a, b, c in itertools.product(range(4), range(3), range(2))]
    return min(factor << (-(-least // factor) - 1).bit_length() for factor in odd)


def convolve(
    x: Array, kernel: Array, mode: Literal["full", "same", "valid"] = "full", axes: Shape = None
) -> Array:
    """The linear convolution, as scipy.signal.fftconvolve gives it. The other dimensions broadcast.

    `x` is never padded in memory. To use one kernel again and again, keep its spectrum in a `Plan`.
    """
    if mode not in ("full", "same", "valid"):
        raise ValueError(f"mode is {mode!r}, but must be 'full', 'same' or 'valid'")
    framework = framework_of(x)
    if framework_of(kernel).module is not framework.module:
        raise TypeError("x and the kernel must be arrays of one library")
    x, kernel = _inexact(framework, x), _inexact(framework, kernel)
    first, second = framework.layout(x), framework.layout(kernel)
    if (
        len(first.shape) != len(second.shape)
        or first.device != second.device
        or 0 in first.shape + second.shape
    ):
        raise ValueError("x and the kernel must have as many dimensions, be on one device, and not be empty")
    rank, given = len(first.shape), integers(axes, "axes")
    dimensions = tuple(range(rank)) if given is None else dimensions_of(given, rank)
    if not dimensions:
        raise ValueError("at least 1 axis must be convolved")
    excess = [
        first.shape[d] - second.shape[d] for d in dimensions if 1 not in (first.shape[d], second.shape[d])
    ]
    if mode == "valid" and min(excess, default=0) < 0 < max(excess, default=0):
        raise ValueError("for 'valid' mode, one must be at least as large as the other in every dimension")

    precision = max(precision_of(first.dtype), precision_of(second.dtype))
    is_real = first.dtype in FORMATS and second.dtype in FORMATS
    dtype = precision if is_real else COMPLEX_OF[precision]
    x, kernel = (
        a if own.dtype == dtype else framework.converted(a, dtype)
        for a, own in ((x, first), (kernel, second))
    )
    in_shape, out_shape, crop, described = list(first.shape), list(first.shape), [], []
    shapes = list(zip(first.shape, second.shape))
    for d, (n, m) in enumerate(shapes):
        whole = n + m - 1 if d in dimensions else max(n, m)
        count = n if mode == "same" else abs(n - m) + 1 if mode == "valid" and d in dimensions else whole
        start = (whole - count) // 2
        crop.append(slice(start, start + count))
        if d not in dimensions:
            in_shape[d] = out_shape[d] = whole
            continue
        out_shape[d] = start + count
        # What wraps around may fall on the entries before the start.
        length = _smooth_length(max(n, m, whole - start, start + count))
        described.append(Axis(d, length, input_window=Window(n), output_window=Window(start + count)))
    if any(1 not in (n, m) and n != m for d, (n, m) in enumerate(shapes) if d not in dimensions):
        raise ValueError(f"the shapes {first.shape} and {second.shape} do not broadcast")
    lengths = [axis.length or 1 for axis in described]
    spectrum = (rfftn if is_real else fftn)(kernel, lengths, [axis.dimension for axis in described])
    problem = Problem(
        "real_convolution" if is_real else "convolution",
        (
            framework.layout(x).normal()._replace(shape=tuple(in_shape)),
            Layout.packed(tuple(out_shape), dtype, first.device),
        ),
        tuple(described),
        1 / math.prod(lengths),
        spectrum=framework.layout(spectrum),
    )
    return framework.give_back(_result(framework, problem, x, spectrum=spectrum)[tuple(crop)])


def resample(x: Array, num: Shape, axis: Shape = 0, *, out: Array | None = None) -> Array:
    """A periodic signal at `num` points, as scipy.signal.resample gives it. Tuples give several axes."""
    framework = framework_of(x)
    x = _inexact(framework, x)
    source = framework.layout(x)
    lengths, dimensions = (
        integers(num, "num") or (),
        dimensions_of(integers(axis, "axis") or (), len(source.shape)),
    )
    if (
        len(lengths) != len(dimensions)
        or min((*lengths, *(source.shape[d] for d in dimensions)), default=0) < 1
    ):
        raise ValueError(f"cannot resample the shape {source.shape} to {num} along {axis}")
    precision, prefix = precision_of(source.dtype), "real_" if source.dtype in FORMATS else ""
    modes, shape, there, back = list(source.shape), list(source.shape), [], []
    for d, length in zip(dimensions, lengths):
        shape[d], common = length, min(length, source.shape[d])
        modes[d] = common // 2 + 1 if prefix and d == dimensions[-1] else common
        there.append(Axis(d, source.shape[d], resampling=common))
        back.append(Axis(d, length, resampling=common))
    between = Layout.packed(tuple(modes), COMPLEX_OF[precision], source.device)
    target = Layout.packed(tuple(shape), precision if prefix else between.dtype, source.device)
    scale = 1 / math.prod(source.shape[d] for d in dimensions)
    spectrum = _result(framework, Problem(prefix + "forward", (source, between), tuple(there), scale), x)
    inverse = Problem(prefix + "inverse", (between, target), tuple(back), overwrite_input=True)
    result = _result(framework, inverse, spectrum, out)
    return result if out is not None else framework.give_back(result)


def transpose(x: Array, axes: Shape = None, *, out: Array | None = None) -> Array:
    """A C-ordered copy of real or complex data, with its axes permuted as by numpy.transpose.

    It is in place if `out` starts where `x` does, as `x.reshape(columns, rows)` would.
    """
    framework = framework_of(x)
    x = framework.adopt(x)
    rank, given = len(x.shape), integers(axes, "axes")
    order = tuple(reversed(range(rank))) if given is None else dimensions_of(given, rank)
    if len(order) != rank:
        raise ValueError(f"the axes {given} are not a permutation of {rank}")
    view = framework.permuted(x, order)
    source = framework.layout(view)
    problem = Problem("copy", (source, Layout.packed(source.shape, source.dtype, source.device)))
    result = _result(framework, problem, view, out)
    return result if out is not None else framework.give_back(result)
