"""A pytest plugin that makes wavefft the only backend: pytest -p scipy_suite --pyargs scipy.fft.tests"""

import multiprocessing

import pytest
import scipy.fft

import wavefft

scipy.fft.set_global_backend(wavefft, only=True)
multiprocessing.set_start_method("fork")  # so that children have it too


def pytest_collection_modifyitems(items):
    for item in items:
        partial = item.callspec.params.get("func") if hasattr(item, "callspec") else None
        is_hankel = "fftlog" in item.nodeid or getattr(partial, "func", None) in (
            scipy.fft.fht,
            scipy.fft.ifht,
        )
        if is_hankel or "longdouble" in item.name:
            item.add_marker(pytest.mark.xfail(raises=NotImplementedError, reason="Hankel, or long double"))
