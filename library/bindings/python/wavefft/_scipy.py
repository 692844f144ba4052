"""The transforms of scipy.fft, with its arguments and meanings.

Each takes a NumPy, CuPy or PyTorch array, and returns one of the same kind. Half precision gives single, and
integers give double. `out` receives the result, and may be `x` itself. `workers` and `plan` do nothing.
"""

import operator
import os
from typing import Literal

from ._arrays import Array
from ._transform import Shape, Transform, apply, integers

Norm = Literal["backward", "ortho", "forward"] | None

_FFT, _IFFT = Transform("forward", False), Transform("inverse", True)
_RFFT, _IRFFT = Transform("real_forward", False), Transform("real_inverse", True)
_HFFT = Transform("real_inverse", False, conjugates_input=True)
_IHFFT = Transform("real_forward", True, conjugates_output=True)


def _check(workers: int | None, plan: None) -> None:
    if plan is not None:
        raise NotImplementedError("a precomputed plan is not supported here; call a wavefft.Plan itself")
    if workers == 0:
        raise ValueError("workers must not be zero")
    if workers is not None and workers < -(os.cpu_count() or 1):
        raise ValueError(f"workers value out of range: {workers}")


def _along_one(transform: Transform, x: Array, n: int | None, axis: int, norm: Norm, overwrite_x: bool,
               workers: int | None, plan: None, out: Array | None) -> Array:
    _check(workers, plan)
    lengths = None if n is None else (operator.index(n),)
    return apply(transform, x, lengths, (operator.index(axis),), norm, overwrite_x, out, True)


def _along_many(transform: Transform, x: Array, s: Shape, axes: Shape, norm: Norm, overwrite_x: bool,
                workers: int | None, plan: None, out: Array | None) -> Array:
    _check(workers, plan)
    return apply(transform, x, integers(s, "shape"), integers(axes, "axes"), norm, overwrite_x, out, False)


def _trigonometric(name: str, type: int, is_inverse: bool, norm: Norm,
                   orthogonalize: bool | None) -> Transform:
    if type not in (1, 2, 3, 4):
        raise ValueError(f"invalid {name.upper()} type {type!r}; it must be 1, 2, 3 or 4")
    number = 5 - type if is_inverse and type in (2, 3) else type
    is_orthogonal = norm == "ortho" if orthogonalize is None else orthogonalize
    return Transform("forward", is_inverse, f"{name}{number}", orthogonalize=is_orthogonal)


def fft(x: Array, n: int | None = None, axis: int = -1, norm: Norm = None,
        overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
        out: Array | None = None) -> Array:
    """The discrete Fourier transform, along one axis."""
    return _along_one(_FFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def fft2(x: Array, s: Shape = None, axes: Shape = (-2, -1), norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
         out: Array | None = None) -> Array:
    """The discrete Fourier transform, along two axes."""
    return _along_many(_FFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def fftn(x: Array, s: Shape = None, axes: Shape = None, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
         out: Array | None = None) -> Array:
    """The discrete Fourier transform, along several axes."""
    return _along_many(_FFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ifft(x: Array, n: int | None = None, axis: int = -1, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
         out: Array | None = None) -> Array:
    """The inverse discrete Fourier transform, along one axis."""
    return _along_one(_IFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def ifft2(x: Array, s: Shape = None, axes: Shape = (-2, -1), norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The inverse discrete Fourier transform, along two axes."""
    return _along_many(_IFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ifftn(x: Array, s: Shape = None, axes: Shape = None, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The inverse discrete Fourier transform, along several axes."""
    return _along_many(_IFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def rfft(x: Array, n: int | None = None, axis: int = -1, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
         out: Array | None = None) -> Array:
    """The non-negative frequencies of real data, along one axis."""
    return _along_one(_RFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def rfft2(x: Array, s: Shape = None, axes: Shape = (-2, -1), norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The non-negative frequencies of real data, along two axes."""
    return _along_many(_RFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def rfftn(x: Array, s: Shape = None, axes: Shape = None, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The non-negative frequencies of real data, along several axes."""
    return _along_many(_RFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def irfft(x: Array, n: int | None = None, axis: int = -1, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """Real data from its non-negative frequencies, along one axis."""
    return _along_one(_IRFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def irfft2(x: Array, s: Shape = None, axes: Shape = (-2, -1), norm: Norm = None,
           overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
           out: Array | None = None) -> Array:
    """Real data from its non-negative frequencies, along two axes."""
    return _along_many(_IRFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def irfftn(x: Array, s: Shape = None, axes: Shape = None, norm: Norm = None,
           overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
           out: Array | None = None) -> Array:
    """Real data from its non-negative frequencies, along several axes."""
    return _along_many(_IRFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def hfft(x: Array, n: int | None = None, axis: int = -1, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
         out: Array | None = None) -> Array:
    """The real spectrum of a Hermitian signal, from its first half, along one axis."""
    return _along_one(_HFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def hfft2(x: Array, s: Shape = None, axes: Shape = (-2, -1), norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The real spectrum of a Hermitian signal, from its first half, along two axes."""
    return _along_many(_HFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def hfftn(x: Array, s: Shape = None, axes: Shape = None, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The real spectrum of a Hermitian signal, from its first half, along several axes."""
    return _along_many(_HFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ihfft(x: Array, n: int | None = None, axis: int = -1, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
          out: Array | None = None) -> Array:
    """The first half of the Hermitian signal that has a real spectrum, along one axis."""
    return _along_one(_IHFFT, x, n, axis, norm, overwrite_x, workers, plan, out)


def ihfft2(x: Array, s: Shape = None, axes: Shape = (-2, -1), norm: Norm = None,
           overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
           out: Array | None = None) -> Array:
    """The first half of the Hermitian signal that has a real spectrum, along two axes."""
    return _along_many(_IHFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def ihfftn(x: Array, s: Shape = None, axes: Shape = None, norm: Norm = None,
           overwrite_x: bool = False, workers: int | None = None, *, plan: None = None,
           out: Array | None = None) -> Array:
    """The first half of the Hermitian signal that has a real spectrum, along several axes."""
    return _along_many(_IHFFT, x, s, axes, norm, overwrite_x, workers, plan, out)


def dct(x: Array, type: int = 2, n: int | None = None, axis: int = -1, norm: Norm = None,
        overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
        out: Array | None = None) -> Array:
    """The discrete cosine transform of a type from 1 to 4, along one axis."""
    transform = _trigonometric("dct", type, False, norm, orthogonalize)
    return _along_one(transform, x, n, axis, norm, overwrite_x, workers, None, out)


def dctn(x: Array, type: int = 2, s: Shape = None, axes: Shape = None, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
         out: Array | None = None) -> Array:
    """The discrete cosine transform of a type from 1 to 4, along several axes."""
    transform = _trigonometric("dct", type, False, norm, orthogonalize)
    return _along_many(transform, x, s, axes, norm, overwrite_x, workers, None, out)


def idct(x: Array, type: int = 2, n: int | None = None, axis: int = -1, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
         out: Array | None = None) -> Array:
    """The inverse of the discrete cosine transform of a type from 1 to 4, along one axis."""
    transform = _trigonometric("dct", type, True, norm, orthogonalize)
    return _along_one(transform, x, n, axis, norm, overwrite_x, workers, None, out)


def idctn(x: Array, type: int = 2, s: Shape = None, axes: Shape = None, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
          out: Array | None = None) -> Array:
    """The inverse of the discrete cosine transform of a type from 1 to 4, along several axes."""
    transform = _trigonometric("dct", type, True, norm, orthogonalize)
    return _along_many(transform, x, s, axes, norm, overwrite_x, workers, None, out)


def dst(x: Array, type: int = 2, n: int | None = None, axis: int = -1, norm: Norm = None,
        overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
        out: Array | None = None) -> Array:
    """The discrete sine transform of a type from 1 to 4, along one axis."""
    transform = _trigonometric("dst", type, False, norm, orthogonalize)
    return _along_one(transform, x, n, axis, norm, overwrite_x, workers, None, out)


def dstn(x: Array, type: int = 2, s: Shape = None, axes: Shape = None, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
         out: Array | None = None) -> Array:
    """The discrete sine transform of a type from 1 to 4, along several axes."""
    transform = _trigonometric("dst", type, False, norm, orthogonalize)
    return _along_many(transform, x, s, axes, norm, overwrite_x, workers, None, out)


def idst(x: Array, type: int = 2, n: int | None = None, axis: int = -1, norm: Norm = None,
         overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
         out: Array | None = None) -> Array:
    """The inverse of the discrete sine transform of a type from 1 to 4, along one axis."""
    transform = _trigonometric("dst", type, True, norm, orthogonalize)
    return _along_one(transform, x, n, axis, norm, overwrite_x, workers, None, out)


def idstn(x: Array, type: int = 2, s: Shape = None, axes: Shape = None, norm: Norm = None,
          overwrite_x: bool = False, workers: int | None = None, orthogonalize: bool | None = None, *,
          out: Array | None = None) -> Array:
    """The inverse of the discrete sine transform of a type from 1 to 4, along several axes."""
    transform = _trigonometric("dst", type, True, norm, orthogonalize)
    return _along_many(transform, x, s, axes, norm, overwrite_x, workers, None, out)
