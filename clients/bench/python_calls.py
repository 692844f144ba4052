#!/usr/bin/env python3
"""Times the Python package's calls beside those of CuPy and PyTorch, on a GPU."""

import functools
import statistics
import time
from collections.abc import Callable

import cupy
import torch

import wavefft

# A function, a shape, a type, an axis, and how many calls make a trial.
CALLS = [
    ("fft", (64,), "complex64", -1, 2000),
    ("rfft", (8, 256), "float32", -1, 2000),
    ("fft", (256, 512, 512), "complex64", 1, 10),
    ("fft", (200, 300, 400), "complex128", 1, 10),
    ("rfft", (256, 1000, 512), "float32", 1, 10),
]


def microseconds(call: Callable[[], object], count: int) -> float:
    """The median of seven trials, by the host's clock, with the wait for the last call."""
    times = []
    for _ in range(8):
        cupy.cuda.runtime.deviceSynchronize()
        start = time.perf_counter()
        for _ in range(count):
            call()
        cupy.cuda.runtime.deviceSynchronize()
        times.append(1e6 * (time.perf_counter() - start) / count)
    return statistics.median(times[1:])


def main() -> None:
    print(f"{'microseconds':44}{'wavefft':>10}{'cupy.fft':>10}{'wavefft':>10}{'torch.fft':>10}")
    for name, shape, dtype, axis, count in CALLS:
        x = cupy.random.random(shape).astype(dtype)
        tensor = torch.from_dlpack(x)
        times = [
            microseconds(functools.partial(getattr(module, name), array, None, axis), count)
            for module, array in ((wavefft, x), (cupy.fft, x), (wavefft, tensor), (torch.fft, tensor))
        ]
        print(f"{f'{name} of {dtype} {shape}, axis {axis}':44}" + "".join(f"{t:10.1f}" for t in times))


if __name__ == "__main__":
    main()
