"""Describes array layouts to the library. It checks their shapes, which are all that the library cannot."""

import math
from typing import NamedTuple

from . import _native
from ._arrays import HOST, Framework, Layout

# In the order of wavefft.h's enumerators.
KINDS = (
    "forward",
    "inverse",
    "real_forward",
    "real_inverse",
    "copy",
    "real_to_real",
    "convolution",
    "correlation",
    "real_convolution",
    "real_correlation",
)
TRANSFORMS = ("fourier", "dct1", "dct2", "dct3", "dct4", "dst1", "dst2", "dst3", "dst4")
EFFORTS = ("default", "instant", "measure", "recall", "compile")
FORMATS = ("bfloat16", "float16", "float32", "float64")

REAL_OF = {name: name for name in FORMATS} | {
    "complex32": "float16",
    "complex64": "float32",
    "complex128": "float64",
}
SIDES = ("input", "output")


def number_of(name: str, names: tuple[str, ...], what: str) -> int:
    if name not in names:
        raise ValueError(f"{what} is {name!r}, but must be one of {', '.join(names)}")
    return names.index(name)


def format_of(dtype: str) -> int:
    if dtype not in REAL_OF:
        raise TypeError(f"the data type {dtype} is not supported")
    return FORMATS.index(REAL_OF[dtype])


class Window(NamedTuple):
    """The entries that one side keeps at the two ends of an axis.

    The array has only those, or if it is not `compact`, room for the whole axis.
    """

    first: int
    last: int = 0
    compact: bool = True


class Axis(NamedTuple):
    """A dimension to transform.

    Attributes:
        dimension: Its index in the arrays.
        length: That of the transform. By default it is that of a side which has all of the samples.
        transform: "fourier", or "dct1" to "dst4".
        input_window: The input's other entries count as zero.
        output_window: The output's other entries are not computed.
        resampling: Makes the side with the frequencies the spectrum of this shorter length.
    """

    dimension: int
    length: int | None = None
    transform: str = "fourier"
    input_window: Window | None = None
    output_window: Window | None = None
    resampling: int | None = None


class Brick(NamedTuple):
    """Where this rank's array lies within one of `shape` that all ranks share."""

    shape: tuple[int, ...]
    origin: tuple[int, ...]


class Problem(NamedTuple):
    """The arguments of a Plan, with layouts for its arrays. Pairs are by side."""

    kind: str
    sides: tuple[Layout, Layout]
    axes: tuple[Axis, ...] = ()
    scale: float = 1.0
    in_place: bool = False
    overwrite_input: bool = False
    spectrum: Layout | None = None
    planar: tuple[bool, bool] = (False, False)
    full_spectrum: bool = False
    factors: tuple[Layout | None, Layout | None] = (None, None)
    imaginary: frozenset[str] = frozenset()
    accumulate: bool = False
    channels: int | None = None
    energy: bool = False
    precision: str | None = None
    effort: str | None = None
    work_budget: int | None = None
    callbacks: tuple[str | None, str | None] = (None, None)
    bricks: tuple[Brick, Brick] | None = None
    comm: int | None = None
    exchange_format: str | None = None


def _broadcast_strides(array: Layout, shape: tuple[int, ...], name: str) -> tuple[int, ...]:
    missing = len(shape) - len(array.shape)
    if missing < 0 or any(own not in (1, wanted) for own, wanted in zip(array.shape, shape[missing:])):
        raise ValueError(f"{name} has the shape {array.shape}, which does not broadcast to {shape}")
    return (0,) * missing + array.normal().strides


class Description:
    """A problem in the library's terms: the last axis comes first, and the other dimensions are loops."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._shapes = [side.shape for side in problem.bricks or problem.sides]
        rank = len(self._shapes[0])
        if any(len(part) != rank for side in (*problem.sides, *(problem.bricks or ())) for part in side[:2]):
            raise ValueError(f"the input has {rank} dimensions, and so must the output and the bricks")
        self._axes = [
            axis._replace(dimension=dimension_of(axis.dimension, rank)) for axis in reversed(problem.axes)
        ]
        self._channels = None if problem.channels is None else dimension_of(problem.channels, rank)
        taken = [axis.dimension for axis in self._axes] + ([] if self._channels is None else [self._channels])
        if len(set(taken)) != len(taken):
            raise ValueError("all axes must be unique, and the channels none of them")
        for axis in problem.axes:
            counts = (axis.length, axis.resampling, *(axis.input_window or ()), *(axis.output_window or ()))
            if any(count is not None and count < 0 for count in counts):
                raise ValueError(f"{axis} has a negative count")
        if (problem.work_budget or 0) < 0:
            raise ValueError(f"work_budget is {problem.work_budget}, but cannot be negative")
        self.loops = [d for d in reversed(range(rank)) if d not in taken]
        self._check_shapes(self.loops, [self._shapes[0][d] for d in self.loops], 1)
        self.loops = [d for d in self.loops if self._shapes[0][d] != 1]
        self.energy_shape = tuple(n for d, n in enumerate(self._shapes[0]) if d not in taken)

        self._is_real = [
            side.dtype in FORMATS and not planar for side, planar in zip(problem.sides, problem.planar)
        ]
        halves = (
            problem.kind.startswith("real_") and not problem.full_spectrum and problem.kind != "real_to_real"
        )
        self._halved = (
            self._axes[0] if halves and self._axes and self._axes[0].transform == "fourier" else None
        )
        if self._halved is not None and not any(self._is_real):
            raise TypeError(f"a {problem.kind} problem needs real data, but both of its sides are complex")
        self._lengths = [self._length(axis) for axis in self._axes]
        for side in (0, 1):
            stored = [self._stored(axis, length, side) for axis, length in zip(self._axes, self._lengths)]
            self._check_shapes(taken, stored, side)

        # With channels, a spectrum has one more dimension in front, for the outputs.
        shape = list(self._shapes[0])
        for axis, length in zip(self._axes, self._lengths):
            shape[axis.dimension] = length // 2 + 1 if axis is self._halved else length
        self.spectrum_shape = (*([] if self._channels is None else [self._shapes[1][self._channels]]), *shape)

    def _check_shapes(self, dimensions: list[int], extents: list[int], side: int) -> None:
        for d, extent in zip(dimensions, extents):
            if self._shapes[side][d] != extent:
                raise ValueError(
                    f"the {SIDES[side]} has the shape {self._shapes[side]}, but needs {extent} along axis {d}"
                )

    def _window(self, axis: Axis, side: int) -> Window | None:
        has_frequencies = self._problem.kind.endswith("forward") == (side == 1)
        if axis.resampling is None or not has_frequencies:
            return axis.output_window if side else axis.input_window
        return Window(axis.resampling // 2 + 1 if axis is self._halved else axis.resampling)

    def _length(self, axis: Axis) -> int:
        if axis.length is not None:
            return axis.length
        for side in (0, 1):
            window = self._window(axis, side)
            if (window is None or not window.compact) and (axis is not self._halved or self._is_real[side]):
                return self._shapes[side][axis.dimension]
        raise ValueError(f"axis {axis.dimension} needs a length, since neither side has all of its samples")

    def _stored(self, axis: Axis, length: int, side: int) -> int:
        window = self._window(axis, side)
        if window is not None and window.compact:
            return window.first + window.last
        return length // 2 + 1 if axis is self._halved and not self._is_real[side] else length

    def _array_type(self, side: int) -> int:
        planar, hermitian, real = 1, 3, 2  # of rocfft_array_type
        if self._is_real[side]:
            return real
        return (0 if self._halved is None else hermitian) + (planar if self._problem.planar[side] else 0)

    def _values(self, array: Layout, name: str, precision: int) -> int:
        if format_of(array.dtype) != precision:
            raise TypeError(f"{name} is {array.dtype}, but the plan's precision is {FORMATS[precision]}")
        if name in self._problem.imaginary and array.dtype not in FORMATS:
            raise TypeError(f"{name} is imaginary, so it must be stored as real numbers")
        return 2 if name in self._problem.imaginary else 1 if array.dtype in FORMATS else 0

    def _dimensions(self) -> list[int]:
        """Of the arrays, for each of the library's axes and loops."""
        channels = [] if self._channels is None else [self._channels] * 2
        return [axis.dimension for axis in self._axes] + self.loops + channels

    def _add_dimensions(self, native: _native.Problem) -> None:
        strides = [side.strides for side in self._problem.sides]
        for number, (axis, length) in enumerate(zip(self._axes, self._lengths)):
            native.add_axis(length, strides[0][axis.dimension], strides[1][axis.dimension])
            native.set_transform(number, number_of(axis.transform, TRANSFORMS, "the transform"))
            for side, window in enumerate((axis.input_window, axis.output_window)):
                if window is not None:
                    native.set_window(side, number, window.first, window.last, int(window.compact))
            if axis.resampling is not None:
                native.set_resampling(number, axis.resampling)
        for d in self.loops:
            native.add_loop(self._shapes[0][d], strides[0][d], strides[1][d])
        for side in (0, 1):
            if self._channels is not None:
                native.add_channels(side, self._shapes[side][self._channels], strides[side][self._channels])

    def _of_side(self, values: tuple[int, ...], side: int, absent: int) -> list[int]:
        """In the library's order. A side lacks the other's channels."""
        ordered = [values[d] for d in self._dimensions()]
        if self._channels is not None:
            ordered[-1 - side] = absent
        return ordered

    def _of_spectrum(self, values: tuple[int, ...]) -> list[int]:
        if self._channels is None:
            return [values[d] for d in self._dimensions()]
        return [values[d + 1] for d in self._dimensions()[:-1]] + [values[0]]

    def _add_arrays(self, native: _native.Problem, precision: int) -> None:
        problem, axes = self._problem, len(self._axes)
        for side, factor in enumerate(problem.factors):
            if factor is None:
                continue
            name = f"{SIDES[side]}_factor"
            native.set_factor(side, self._values(factor, name, precision))
            strides = self._of_side(_broadcast_strides(factor, problem.sides[side].shape, name), side, 0)
            for number, stride in enumerate(strides[:axes]):
                native.set_factor_axis_stride(side, number, stride)
            for number, stride in enumerate(strides[axes:]):
                native.set_factor_loop_stride(side, number, stride)
        if problem.spectrum is not None:
            native.set_spectrum_values(self._values(problem.spectrum, "spectrum", precision))
            strides = self._of_spectrum(_broadcast_strides(problem.spectrum, self.spectrum_shape, "spectrum"))
            for number, stride in enumerate(strides[:axes]):
                native.set_spectrum_axis_stride(number, stride)
            for number, stride in enumerate(strides[axes:]):
                native.set_spectrum_loop_stride(number, stride)

    def _add_bricks(self, native: _native.Problem) -> None:
        problem = self._problem
        for side, (brick, array) in enumerate(zip(problem.bricks or (), problem.sides)):
            upper = tuple(start + n for start, n in zip(brick.origin, array.shape))
            if min(brick.origin, default=0) < 0 or any(end > n for end, n in zip(upper, brick.shape)):
                raise ValueError(
                    f"the {SIDES[side]} reaches from {brick.origin} to {upper}, outside {brick.shape}"
                )
            if math.prod(array.shape) != 0:
                native.add_brick(
                    side,
                    self._of_side(brick.origin, side, 0),
                    self._of_side(upper, side, 1),
                    max(0, array.device),
                    self._of_side(array.strides, side, 0),
                )
        if problem.comm is not None:
            native.set_fortran_comm(problem.comm)

    def plan(self, framework: Framework) -> _native.Plan:
        problem = self._problem
        device = problem.sides[0].device
        if any(array is not None and array.device != device for array in (*problem.sides, *problem.factors)):
            raise ValueError("the arrays are on different devices")
        if device != HOST and _native.backend_name(device) != framework.platform():
            raise RuntimeError(
                f"the array is on an {framework.platform()} GPU, "
                f"but wavefft's back end is {_native.backend_name(device)}"
            )
        formats = [format_of(side.dtype) for side in problem.sides]
        given = [array.dtype for array in (problem.spectrum, *problem.factors) if array is not None]
        precision = format_of(problem.precision or (given[0] if given else FORMATS[max(formats)]))
        native = _native.Problem(
            number_of(problem.kind, KINDS, "the kind"), (2, 2, 0, 1)[precision], problem.in_place
        )
        if FORMATS[precision] == "bfloat16":
            native.set_half_format(1)
        native.set_array_types(self._array_type(0), self._array_type(1))
        native.set_scale(problem.scale)
        native.set_overwrite_input(problem.overwrite_input)
        native.set_accumulate(problem.accumulate)
        for side, source in enumerate(problem.callbacks):
            native.set_format(side, formats[side])
            if source is not None:
                native.set_callback_source(side, source)
        if problem.energy:
            native.set_energy(True)
        if problem.effort is not None:
            native.set_effort(number_of(problem.effort, EFFORTS, "the effort"))
        if problem.work_budget is not None:
            native.set_work_budget(problem.work_budget)
        if problem.exchange_format is not None:
            native.set_exchange_format(format_of(problem.exchange_format))
        self._add_dimensions(native)
        self._add_arrays(native, precision)
        self._add_bricks(native)
        return _native.Plan(native, device)

    def spectrum_brick(self, plan: _native.Plan, spectrum: Layout) -> tuple[tuple[slice, ...], Layout] | None:
        """The box of the whole spectrum that this rank needs, and its layout."""
        rank = len(self.spectrum_shape)
        places = self._of_spectrum(tuple(range(rank)))
        for lower, upper, strides in plan.spectrum_bricks(len(places)):
            box, layout = [slice(0, 1)] * rank, [0] * rank
            for d, start, end, stride in zip(places, lower, upper, strides):
                box[d], layout[d] = slice(start, end) if stride else slice(0, 1), stride
            shape = tuple(part.stop - part.start for part in box)
            return tuple(box), spectrum._replace(shape=shape, strides=tuple(layout)).normal()
        return None


def dimension_of(axis: int, rank: int) -> int:
    if not -rank <= axis < rank:
        raise AxisError(f"axes exceeds dimensionality of input: axis {axis} of {rank}")
    return axis % rank


class AxisError(ValueError, IndexError):
    """As NumPy's, it is both."""
