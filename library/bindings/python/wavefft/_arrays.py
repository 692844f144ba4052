"""What differs between NumPy, CuPy and PyTorch: layouts, allocators and streams."""

import functools
import importlib
from typing import Any, NamedTuple

import numpy

from . import _native

Array = Any
HOST = -2  # wavefft_device_host


class Layout(NamedTuple):
    """All that a plan depends on in an array. Strides count elements."""

    shape: tuple[int, ...]
    strides: tuple[int, ...]
    dtype: str
    device: int

    @classmethod
    def packed(cls, shape: tuple[int, ...], dtype: str, device: int) -> "Layout":
        strides = [1] * len(shape)
        for d in range(len(shape) - 1, 0, -1):
            strides[d - 1] = strides[d] * shape[d]
        return cls(shape, tuple(strides), dtype, device)

    def normal(self) -> "Layout":
        """With 0 for each stride that is never applied."""
        return self._replace(strides=tuple(s if n > 1 else 0 for n, s in zip(self.shape, self.strides)))

    def is_dense(self) -> bool:
        size = 1
        for stride, length in sorted((abs(s), n) for n, s in zip(self.shape, self.strides) if n > 1):
            if stride != size:
                return False
            size *= length
        return True


@functools.lru_cache(maxsize=1024)
def _in_elements(strides: tuple[int, ...], itemsize: int) -> tuple[int, ...] | None:
    return None if any(s % itemsize for s in strides) else tuple(s // itemsize for s in strides)


@functools.lru_cache(maxsize=1024)
def _layout(
    shape: tuple[int, ...], strides: tuple[int, ...], unit: int, dtype: object, device: int
) -> Layout:
    """`unit` is the stride of one element."""
    elements = _in_elements(strides, unit or 1)
    if elements is None:
        raise ValueError(f"the strides {strides} are not whole elements of {dtype}")
    # A foreign byte order has no name that a plan knows.
    return Layout(tuple(shape), elements, str(dtype).removeprefix("torch."), device)


class NumPy:
    """Also the base of the others."""

    module: Any = numpy

    def adopt(self, x: Array) -> Array:
        """The array itself if a plan can read it, and otherwise a copy."""
        x = numpy.asarray(x)
        if x.flags.aligned and x.dtype.isnative and _in_elements(x.strides, x.itemsize or 1) is not None:
            return x
        return x.astype(x.dtype.newbyteorder("="), order="C")

    def give_back(self, result: Array) -> Array:
        return result

    def layout(self, x: Array) -> Layout:
        return _layout(x.shape, x.strides, x.itemsize, x.dtype, HOST)

    def platform(self) -> str:
        """The back end that its GPU arrays need."""
        return "host"

    def is_writable(self, x: Array) -> bool:
        return bool(x.flags.writeable)

    def mark_written(self, x: Array) -> None:
        pass

    def exported(self, x: Array) -> object:
        """A DLPack capsule, or an object that gives one with no thought for streams."""
        return x

    def own(self, x: Array) -> object:
        """The same, or its address if that is quicker, for an array that `empty` has made."""
        return x

    def stream(self, device: int) -> int:
        return 0

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array:
        return numpy.empty(shape, dtype)

    def work(self, size: int, device: int) -> Array | None:
        """None leaves it to the plan."""
        return self.empty((size,), "uint8", device)

    def converted(self, x: Array, dtype: str) -> Array:
        """Always a copy."""
        return x.astype(dtype, order="C")

    def conjugate(self, x: Array) -> None:
        self.module.conjugate(x, out=x)

    def permuted(self, x: Array, axes: tuple[int, ...]) -> Array:
        return x.transpose(axes)


class CuPy(NumPy):
    def __init__(self) -> None:
        self.module = importlib.import_module("cupy")
        self._current_device = self.module.cuda.runtime.getDevice
        self._current_stream = self.module.cuda.get_current_stream

    def adopt(self, x: Array) -> Array:
        return x if _in_elements(x.strides, x.itemsize) is not None else x.copy()

    def layout(self, x: Array) -> Layout:
        return _layout(x.shape, x.strides, x.itemsize, x.dtype, x.data.device_id)

    def platform(self) -> str:
        return "amd" if self.module.cuda.runtime.is_hip else "nvidia"

    def is_writable(self, x: Array) -> bool:
        return True

    def exported(self, x: Array) -> object:
        return x.__dlpack__(stream=-1)

    def own(self, x: Array) -> object:
        return x.data.ptr

    def stream(self, device: int) -> int:
        return int(self._current_stream(device).ptr)

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array:
        if device == self._current_device():
            return self.module.ndarray(shape, dtype)
        with self.module.cuda.Device(device):
            return self.module.empty(shape, dtype)

    def work(self, size: int, device: int) -> Array | None:
        # CuPy's pool would lend the memory again while a graph still used it.
        stream = self._current_stream(device)
        return None if stream.ptr != 0 and stream.is_capturing() else super().work(size, device)


class PyTorch(NumPy):
    def __init__(self) -> None:
        self.module = importlib.import_module("torch")
        self._to_dlpack = self.module.utils.dlpack.to_dlpack

    def adopt(self, x: Array) -> Array:
        if x.requires_grad and self.module.is_grad_enabled():
            raise RuntimeError("wavefft computes no gradients; pass x.detach(), or use torch.no_grad()")
        return x.resolve_conj().resolve_neg() if x.is_conj() or x.is_neg() else x

    def layout(self, x: Array) -> Layout:
        if not (x.is_cuda or x.is_cpu):
            raise ValueError(f"wavefft cannot use a tensor on the device {x.device}")
        return _layout(x.shape, x.stride(), 1, x.dtype, x.get_device() if x.is_cuda else HOST)

    def platform(self) -> str:
        return "amd" if self.module.version.hip else "nvidia"

    def is_writable(self, x: Array) -> bool:
        return True

    def mark_written(self, x: Array) -> None:
        # Otherwise a backward pass that needs the old values would use the new ones.
        self.module.autograd.graph.increment_version(x)

    def exported(self, x: Array) -> object:
        return self._to_dlpack(x)

    def own(self, x: Array) -> object:
        return x.data_ptr()

    def stream(self, device: int) -> int:
        return 0 if device == HOST else int(self.module.cuda.current_stream(device).cuda_stream)

    def empty(self, shape: tuple[int, ...], dtype: str, device: int) -> Array:
        place = "cpu" if device == HOST else device
        return self.module.empty(shape, dtype=getattr(self.module, dtype), device=place)

    def converted(self, x: Array, dtype: str) -> Array:
        return x.to(getattr(self.module, dtype), copy=True, memory_format=self.module.contiguous_format)

    def conjugate(self, x: Array) -> None:
        x.conj_physical_()

    def permuted(self, x: Array, axes: tuple[int, ...]) -> Array:
        return x.permute(axes)


class OtherOnHost(NumPy):
    """Any other library of the array API standard."""

    def __init__(self, namespace: Any) -> None:
        self._namespace = namespace

    def adopt(self, x: Array) -> Array:
        return super().adopt(numpy.from_dlpack(x) if hasattr(x, "__dlpack__") else x)

    def give_back(self, result: Array) -> Array:
        return self._namespace.from_dlpack(result)


Framework = NumPy
_frameworks: dict[type, Framework] = {}


def framework_of(x: Array) -> Framework:
    """NumPy takes whatever no other does, such as a list."""
    kind = type(x)
    if kind not in _frameworks:
        packages = {base.__module__.partition(".")[0] for base in kind.__mro__}
        is_other = "numpy" not in packages and hasattr(x, "__array_namespace__")
        _frameworks[kind] = (
            CuPy()
            if "cupy" in packages
            else PyTorch()
            if "torch" in packages
            else OtherOnHost(x.__array_namespace__())
            if is_other
            else NumPy()
        )
    return _frameworks[kind]


def as_given(framework: Framework, x: Array, name: str, *, is_written: bool = False) -> Array:
    """For an array that must be used where it lies."""
    if framework_of(x).module is not framework.module or not hasattr(x, "__dlpack__"):
        raise TypeError(
            f"{name} is a {type(x).__name__}, but must be an array of {framework.module.__name__}"
        )
    if isinstance(x, numpy.ndarray):
        x = numpy.asarray(x)  # a subclass may have arithmetic of its own
    elif framework.adopt(x) is not x:
        raise ValueError(f"{name} is a conjugated, negated or misaligned view, which needs a copy")
    if is_written:
        if not framework.is_writable(x):
            raise ValueError(f"{name} is read-only")
        framework.mark_written(x)
    return x


def start_together(framework: Framework, first: Array | None, second: Array | None) -> bool:
    """Whether a transform from one to the other is in place."""
    if first is second or first is None or second is None or 0 in first.shape:
        return first is second
    return _native.address(framework.exported(first)) == _native.address(framework.exported(second))
