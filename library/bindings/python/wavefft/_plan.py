"""Plans that the caller keeps."""

import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from . import _native
from ._arrays import Array, Layout, as_given, framework_of, start_together
from ._problem import REAL_OF, Axis, Brick, Description, Problem

Planes = Array | tuple[Array, Array]


def _planes(side: Planes) -> tuple[Array, Array | None]:
    real, imaginary = side if isinstance(side, tuple) else (side, None)
    return real, imaginary


class Execution:
    """An execution that has been started. It keeps its arrays alive."""

    def __init__(self, native: _native.Execution, arrays: list[Array], result: Any) -> None:
        self._native, self._arrays, self._result = native, arrays, result

    def is_done(self) -> bool:
        """Whether this rank's work is complete. It does not wait."""
        return self._native.is_done()

    def wait(self) -> Any:
        """Waits, and returns what calling the plan would have."""
        self._native.wait()
        return self._result

    def __del__(self) -> None:
        del self._native  # which waits, before the arrays go


class Plan:
    """A transform, a convolution or a copy between arrays that are laid out like `input` and `output`.

    Planning reads and writes no array. Nothing is normalised.

    Args:
        kind: "forward", "inverse", "real_forward", "real_inverse", "copy", "real_to_real", "convolution",
            "correlation", "real_convolution" or "real_correlation".
        input: An array, or for planar data a tuple of the real and the imaginary one.
        output: The same. The plan is in place if this is left out, or starts where the input does.
        axes: Indices, or an `Axis` for each. A real transform halves the last. By default it is all of them.
        scale: Multiplies the result.
        full_spectrum: A real forward transform gives all frequencies.
        input_factor: Multiplies the input, to whose shape it must broadcast.
        output_factor: The same for the output.
        accumulate: Adds the result to the output.
        spectrum: What a convolution multiplies by. It broadcasts to the forward transform's shape.
        channels: The dimension along which a convolution sums over inputs, and has its outputs. The spectrum
            has the inputs there, and the outputs along one more dimension in front.
        weights: Real, and laid out as one spectrum. A call then also returns the sums of weight times squared
            magnitude.
        imaginary: Those of "input_factor", "output_factor" and "spectrum" whose real numbers stand for i
            times them.
        precision: "bfloat16", "float16", "float32" or "float64". The default is that of the spectrum and the
            factors, or else the wider side's.
        overwrite_input: A call may destroy its input.
        effort: "default", "instant", "compile", "measure" or "recall".
        work_budget: The bytes of work memory to keep within.
        load_source: A callback for the input, as in wavefft.h. Its indices are not checked.
        store_source: The same for the output.
        comm: An mpi4py communicator, for a build with MPI. Planning and calls are then collective.
        bricks: A `Brick` for the input and one for the output, with `comm`. `spectrum` then gives only a type
            and which dimensions have one entry, and a call takes the part that `spectrum_box` names.
        exchange_format: The widest precision in which data travels between ranks.
    """

    def __init__(
        self,
        kind: str,
        input: Planes,
        output: Planes | None = None,
        *,
        axes: int | Axis | Sequence[int | Axis] | None = None,
        scale: float = 1.0,
        full_spectrum: bool = False,
        input_factor: Array | None = None,
        output_factor: Array | None = None,
        accumulate: bool = False,
        spectrum: Array | None = None,
        channels: int | None = None,
        weights: Array | None = None,
        imaginary: Iterable[str] = (),
        precision: str | None = None,
        overwrite_input: bool = False,
        effort: str | None = None,
        work_budget: int | None = None,
        load_source: str | None = None,
        store_source: str | None = None,
        comm: Any = None,
        bricks: tuple[Brick, Brick] | None = None,
        exchange_format: str | None = None,
    ) -> None:
        sides = (_planes(input), _planes(input if output is None else output))
        self._framework = framework = framework_of(sides[0][0])
        self._kept = {
            "spectrum": spectrum,
            "input_factor": input_factor,
            "output_factor": output_factor,
            "weights": weights,
        }
        named = {"input": sides[0][0], "output": sides[1][0]} | self._kept
        self._layouts: dict[str, Layout | None] = {
            name: None if x is None else framework.layout(as_given(framework, x, name)).normal()
            for name, x in named.items()
        }
        in_layout, out_layout = self._layouts["input"], self._layouts["output"]
        assert in_layout is not None and out_layout is not None
        if axes is None:
            rank = 0 if kind == "copy" else len(in_layout.shape)
            axes = [d for d in range(rank) if channels is None or d != channels % rank]
        elif isinstance(axes, (int, Axis)):
            axes = [axes]
        if not isinstance(scale, (float, numbers.Real)):
            raise TypeError(f"scale is {scale!r}, but must be a real number")
        imaginary = frozenset([imaginary] if isinstance(imaginary, str) else imaginary)
        if unknown := imaginary - {"spectrum", "input_factor", "output_factor"}:
            raise ValueError(f"{sorted(unknown)} cannot be imaginary")
        if (comm is None) != (bricks is None):
            raise ValueError("comm and bricks go together")
        if kind.endswith(("convolution", "correlation")) and spectrum is None:
            raise ValueError(f"a {kind} needs a spectrum")
        if spectrum is not None and framework.layout(spectrum).device != in_layout.device:
            raise ValueError("the arrays are on different devices")
        self._problem = Problem(
            kind,
            (in_layout, out_layout),
            axes=tuple(axis if isinstance(axis, Axis) else Axis(axis) for axis in axes),
            scale=scale,
            in_place=start_together(framework, sides[0][0], sides[1][0]),
            overwrite_input=overwrite_input,
            spectrum=self._layouts["spectrum"],
            planar=(sides[0][1] is not None, sides[1][1] is not None),
            full_spectrum=full_spectrum,
            factors=(self._layouts["input_factor"], self._layouts["output_factor"]),
            imaginary=imaginary,
            accumulate=accumulate,
            channels=channels,
            energy=weights is not None,
            precision=precision,
            effort=effort,
            work_budget=work_budget,
            callbacks=(load_source, store_source),
            bricks=bricks,
            comm=None if comm is None else comm.py2f(),
            exchange_format=exchange_format,
        )
        if any(
            plane is not None and layout.dtype not in REAL_OF.values()
            for (_, plane), layout in zip(sides, self._problem.sides)
        ):
            raise TypeError("planes must be real")
        packed = Layout.packed(out_layout.shape, out_layout.dtype, out_layout.device).normal()
        self._needs_output = out_layout != (in_layout if self._problem.in_place else packed)
        self._description = Description(self._problem)
        self._native = self._description.plan(framework)
        self._spectrum_box: tuple[slice, ...] | None = None
        if self._problem.spectrum is not None:
            self._lay_out_product(self._problem.spectrum)

    def _lay_out_product(self, spectrum: Layout) -> None:
        layout: Layout | None = spectrum
        if self._problem.bricks is not None:
            self._spectrum_box, layout = self._description.spectrum_brick(self._native, spectrum) or (
                None,
                None,
            )
            self._kept |= {"spectrum": None, "weights": None}
        self._layouts["spectrum"] = self._layouts["weights"] = layout
        if layout is None or not self._problem.energy:
            self._layouts["weights"] = None
            return
        skipped = int(
            len(layout.shape) == len(self._description.spectrum_shape) and self._problem.channels is not None
        )
        self._layouts["weights"] = Layout(
            layout.shape[skipped:], layout.strides[skipped:], REAL_OF[layout.dtype], layout.device
        )

    @property
    def work_bytes(self) -> int:
        """What each call takes from the framework's allocator."""
        return self._native.work_bytes

    @property
    def spectrum_box(self) -> tuple[slice, ...] | None:
        """With bricks, the part of the spectrum that this rank must give, or None if it needs none.

        It is packed with the last axis the fastest, then the other axes, and then the other dimensions.
        """
        return self._spectrum_box

    def __call__(self, input: Planes, output: Planes | None = None, **arrays: Array) -> Any:
        """Enqueues the work on the current stream, and returns the output, or it and the energies.

        The output may be left out if it is C-ordered, and is then allocated, or if it is the input. `arrays`
        may replace `spectrum`, `weights`, `input_factor` and `output_factor`, and give `load_data` and
        `store_data` to the callbacks.
        """
        return self._run(input, output, arrays, starts=False)

    def start(self, input: Planes, output: Planes | None = None, **arrays: Array) -> Execution:
        """The same, but it waits for no other rank."""
        started: Execution = self._run(input, output, arrays, starts=True)
        return started

    def _checked(self, name: str, x: Array | None, is_written: bool = False) -> Array | None:
        wanted = self._layouts[name]
        if x is None and wanted is None:
            return None
        if x is None or wanted is None:
            raise ValueError(f"the plan {'takes no' if wanted is None else 'needs the'} {name}")
        found = self._framework.layout(as_given(self._framework, x, name, is_written=is_written)).normal()
        if found != wanted:
            raise ValueError(f"{name} has the {found}, but the plan is for the {wanted}")
        return x

    def _side(self, side: int, planes: Planes, is_written: bool) -> tuple[Array, Array | None]:
        name, (first, second) = ("input", "output")[side], _planes(planes)
        if (second is not None) != self._problem.planar[side]:
            raise ValueError(f"the plan's {name} is {'' if second is None else 'not '}planar")
        checked = [
            None if plane is None else self._checked(name, plane, is_written) for plane in (first, second)
        ]
        return checked[0], checked[1]

    def _run(self, input: Planes, output: Planes | None, arrays: dict[str, Array], starts: bool) -> Any:
        framework, problem, out = self._framework, self._problem, self._problem.sides[1]
        if unknown := arrays.keys() - self._kept.keys() - {"load_data", "store_data"}:
            raise TypeError(f"unexpected arguments: {', '.join(sorted(unknown))}")
        if output is None and problem.accumulate:
            raise ValueError("the plan accumulates, so it needs an output")
        if output is None:
            if self._needs_output:
                raise ValueError("the plan's output has a layout of its own, so it must be given")
            output = input if problem.in_place else framework.empty(out.shape, out.dtype, out.device)
        source = self._side(0, input, problem.overwrite_input)
        target = self._side(1, output, True)
        if problem.in_place and not all(start_together(framework, *pair) for pair in zip(source, target)):
            raise ValueError("the plan is in place, so it takes no other output")
        energies = (
            framework.empty(self._description.energy_shape, "float64", out.device) if problem.energy else None
        )
        data = [arrays.get(name) for name in ("load_data", "store_data")]
        slots = [
            source[0],
            target[0],
            framework.work(self.work_bytes, out.device) if self.work_bytes else None,
            source[1],
            target[1],
            *(self._checked(name, arrays.get(name, kept)) for name, kept in self._kept.items()),
            energies,
            *(None if x is None else as_given(framework, x, "a callback's data") for x in data),
        ]
        exported = [None if x is None else framework.exported(x) for x in slots]
        native = self._native.run(exported, framework.stream(out.device), starts)
        result = (output, energies) if problem.energy else output
        return result if native is None else Execution(native, slots, result)
