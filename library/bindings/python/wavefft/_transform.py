"""What SciPy's arguments mean, for all of its transforms."""

import functools
import math
import operator
from collections.abc import Iterable
from typing import NamedTuple, SupportsIndex

from ._arrays import Array, Framework, Layout, as_given, framework_of, start_together
from ._cache import Key, run, written_to
from ._problem import FORMATS, REAL_OF, Axis, Problem, Window, dimension_of

Shape = SupportsIndex | Iterable[SupportsIndex] | None
COMPLEX_OF = {"float32": "complex64", "float64": "complex128"}


class Transform(NamedTuple):
    kind: str  # of the problem, if the data is complex wherever it may be
    is_inverse: bool  # for the norm
    along: str = "fourier"
    conjugates_input: bool = False
    conjugates_output: bool = False
    orthogonalize: bool = False


class _Recipe(NamedTuple):
    """The steps of one call. They depend on no data."""

    key: Key
    reuses_input: bool  # for the result
    crop: tuple[slice, ...] | None
    copy_as: str | None
    conjugates_output: bool
    # Dimensions and indices of the entries that make a cosine or sine transform orthogonal.
    input_ends: tuple[tuple[int, int], ...]
    output_ends: tuple[tuple[int, int], ...]


def integers(values: Shape, name: str) -> tuple[int, ...] | None:
    if values is None:
        return None
    try:
        if isinstance(values, Iterable) and getattr(values, "ndim", 1) != 0:
            return tuple(map(operator.index, values))
        return (operator.index(values),)  # type: ignore[arg-type]
    except TypeError as error:
        raise ValueError(f"{name} must be a scalar or iterable of integers") from error


def readable(dtype: str) -> str:
    """The type as which data is transformed. Of long doubles, plans will refuse it."""
    is_inexact = dtype in REAL_OF or dtype.startswith(("float", "complex"))
    return dtype if is_inexact else "float64"


def precision_of(dtype: str) -> str:
    if dtype not in REAL_OF:
        raise TypeError(f"the data type {dtype} is not supported")
    return "float64" if REAL_OF[dtype] == "float64" else "float32"


def dimensions_of(axes: tuple[int, ...], rank: int) -> tuple[int, ...]:
    dimensions = tuple(dimension_of(axis, rank) for axis in axes)
    if len(set(dimensions)) != len(dimensions):
        raise ValueError("all axes must be unique")
    return dimensions


def _lengths(
    shape: tuple[int, ...], s: tuple[int, ...] | None, axes: tuple[int, ...] | None, halved: bool, is_1d: bool
) -> dict[int, int]:
    """By dimension, in the order of the axes."""
    if s is not None and axes is None and len(s) > len(shape):
        raise ValueError("shape requires more axes than are present")
    if s is not None and axes is not None and len(s) != len(axes):
        raise ValueError("when given, axes and shape arguments have to be of the same length")
    default = tuple(range(0 if s is None else len(shape) - len(s), len(shape)))
    dimensions = dimensions_of(default if axes is None else axes, len(shape))
    lengths = {
        d: shape[d] if s is None or (s[i] == -1 and not is_1d) else s[i] for i, d in enumerate(dimensions)
    }
    if halved and s is None and dimensions:
        lengths[dimensions[-1]] = 2 * (shape[dimensions[-1]] - 1)
    if any(length < 1 for length in lengths.values()):
        shown = list(lengths.values())
        raise ValueError(f"invalid number of data points ({shown[0] if is_1d else shown}) specified")
    return lengths


def _scale(transform: Transform, lengths: Iterable[int], norm: str | None) -> float:
    if norm not in (None, "backward", "ortho", "forward"):
        raise ValueError(f'Invalid norm value {norm!r}, should be "backward", "ortho" or "forward"')
    shift = {"dct1": -1, "dst1": 1}.get(transform.along, 0)
    # The library refuses the one length that would make this 0.
    period = math.prod(n if transform.along == "fourier" else 2 * (n + shift) for n in lengths) or 1
    if norm == "ortho":
        return 1 / math.sqrt(period)
    return 1 / period if (norm == "forward") != transform.is_inverse else 1.0


def _ends(
    transform: Transform, lengths: dict[int, int], shape: list[int], kinds: dict[str, tuple[int, ...]]
) -> tuple[tuple[int, int], ...]:
    ends = kinds.get(transform.along, ()) if transform.orthogonalize else ()
    return tuple((d, end % n) for d, n in lengths.items() for end in ends if end % n < shape[d])


@functools.lru_cache(maxsize=1024)
def _recipe(
    transform: Transform,
    x: Layout,
    s: tuple[int, ...] | None,
    axes: tuple[int, ...] | None,
    norm: str | None,
    overwrite: bool,
    out: Layout | None,
    starts_at_x: bool,
    is_1d: bool,
) -> _Recipe:
    kind, dtype = transform.kind, readable(x.dtype)
    precision, is_real = precision_of(dtype), dtype in FORMATS
    if kind == "real_forward" and not is_real:
        raise TypeError("x must be a real sequence")
    lengths = _lengths(x.shape, s, axes, kind == "real_inverse", is_1d)
    if not lengths and kind.startswith("real_"):
        raise ValueError("at least 1 axis must be transformed")
    halved = list(lengths)[-1] if kind.startswith("real_") else None

    in_shape, out_shape, described = list(x.shape), list(x.shape), []
    for d, n in lengths.items():
        wanted = n // 2 + 1 if d == halved and kind == "real_inverse" else n
        in_shape[d] = min(x.shape[d], wanted)
        out_shape[d] = n // 2 + 1 if d == halved and kind == "real_forward" else n
        described.append(Axis(d, n, transform.along, Window(in_shape[d]) if in_shape[d] < wanted else None))

    # The inverse transform of real data is the conjugate of the forward one.
    keeps_all = is_real and transform.along == "fourier" and kind in ("forward", "inverse") and bool(lengths)
    stays_real = is_real and (transform.along != "fourier" or not lengths)
    in_ends = _ends(transform, lengths, in_shape, {"dct1": (0, -1), "dct3": (0,), "dst3": (-1,)})
    copy_as = (
        COMPLEX_OF[precision]
        if kind == "real_inverse" and (is_real or transform.conjugates_input)
        else (precision if is_real else COMPLEX_OF[precision])
        if in_ends or dtype != x.dtype
        else None
    )
    source = (
        Layout.packed(tuple(in_shape), copy_as, x.device) if copy_as else x._replace(shape=tuple(in_shape))
    )
    out_dtype = precision if stays_real or kind == "real_inverse" else COMPLEX_OF[precision]
    problem = Problem(
        "copy" if not lengths else "real_forward" if keeps_all else "real_to_real" if stays_real else kind,
        (source, Layout.packed(tuple(out_shape), out_dtype, x.device)),
        tuple(described),
        _scale(transform, lengths.values(), norm),
        overwrite_input=(overwrite or copy_as is not None) and source.is_dense(),
        full_spectrum=keeps_all,
    )
    crop = None if source.shape == x.shape else tuple(map(slice, in_shape))
    fits = (source.shape, source.dtype) == (tuple(out_shape), out_dtype)
    reuses_input = out is None and problem.overwrite_input and fits
    if out is not None:
        problem = written_to(problem, out, starts_at_x and not copy_as)
    elif reuses_input:
        problem = written_to(problem, source, True)
    return _Recipe(
        Key(problem),
        reuses_input,
        crop,
        copy_as,
        transform.conjugates_output or (keeps_all and kind == "inverse"),
        in_ends,
        _ends(transform, lengths, out_shape, {"dct1": (0, -1), "dct2": (0,), "dst2": (-1,)}),
    )


def _scale_ends(x: Array, ends: tuple[tuple[int, int], ...], factor: float) -> None:
    for dimension, index in ends:
        x[(slice(None),) * dimension + (slice(index, index + 1),)] *= factor


def apply(
    transform: Transform,
    x: Array,
    s: tuple[int, ...] | None,
    axes: tuple[int, ...] | None,
    norm: str | None,
    overwrite: bool,
    out: Array | None,
    is_1d: bool,
) -> Array:
    framework: Framework = framework_of(x)
    x = framework.adopt(x)
    overwrite = overwrite and framework.is_writable(x)
    result, out_layout, starts_at_x = None, None, False
    if out is not None:
        result = as_given(framework, out, "out", is_written=True)
        out_layout, starts_at_x = framework.layout(result), start_together(framework, x, result)
    recipe = _recipe(transform, framework.layout(x), s, axes, norm, overwrite, out_layout, starts_at_x, is_1d)
    if overwrite:
        framework.mark_written(x)
    if recipe.crop:
        x = x[recipe.crop]
    if recipe.copy_as:
        x = framework.converted(x, recipe.copy_as)
        if transform.conjugates_input:
            framework.conjugate(x)
        _scale_ends(x, recipe.input_ends, math.sqrt(2))

    result = run(framework, recipe.key, x, x if recipe.reuses_input else result)
    if recipe.conjugates_output:
        framework.conjugate(result)
    if recipe.output_ends:
        _scale_ends(result, recipe.output_ends, math.sqrt(0.5))
    return framework.give_back(result) if out is None else out
