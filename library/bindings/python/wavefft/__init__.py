"""FFTs and transposes for GPUs, on CuPy, PyTorch and NumPy arrays.

The functions have the arguments of scipy.fft, and this module is also a backend for it:

    with scipy.fft.set_backend(wavefft):
        ...
"""

from typing import Any

from . import _scipy
from ._cache import clear_cache
from ._operations import convolve, resample, transpose
from ._plan import Execution, Plan
from ._problem import Axis, Brick, Window
from ._scipy import (
    dct, dctn, dst, dstn, fft, fft2, fftn, hfft, hfft2, hfftn, idct, idctn, idst, idstn, ifft, ifft2, ifftn,
    ihfft, ihfft2, ihfftn, irfft, irfft2, irfftn, rfft, rfft2, rfftn,
)

__all__ = [
    "Axis", "Brick", "Execution", "Plan", "Window", "clear_cache", "convolve", "resample", "transpose", "dct",
    "dctn", "dst", "dstn", "fft", "fft2", "fftn", "hfft", "hfft2", "hfftn", "idct", "idctn", "idst", "idstn",
    "ifft", "ifft2", "ifftn", "ihfft", "ihfft2", "ihfftn", "irfft", "irfft2", "irfftn", "rfft", "rfft2",
    "rfftn",
]

__ua_domain__ = "numpy.scipy.fft"
_MOST_AXES = 8


def __ua_function__(method: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Leaves the Hankel transforms, long doubles and too many dimensions to other backends."""
    function = getattr(_scipy, method.__name__, None)
    x = args[0] if args else kwargs.get("x")
    if function is None or getattr(getattr(x, "dtype", None), "char", None) in ("g", "G"):
        return NotImplemented
    try:
        return function(*args, **kwargs)
    except ValueError:
        if getattr(x, "ndim", 0) > _MOST_AXES:
            return NotImplemented
        raise
