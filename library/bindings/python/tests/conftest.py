"""Every test runs for each framework and device that the machine has."""

import importlib.util

import numpy
import pytest


class Place:
    def __init__(self, name):
        self.name = name
        self.module = pytest.importorskip(name.partition("-")[0])
        self.is_gpu = name in ("cupy", "torch-gpu")

    def array(self, values):
        values = numpy.array(values)
        if self.name.startswith("torch"):
            return self.module.from_numpy(values).to("cuda" if self.is_gpu else "cpu")
        return self.module.asarray(values)

    def numpy(self, x):
        assert isinstance(x, self.array(0.0).__class__)
        if self.name.startswith("torch"):
            assert x.is_cuda == self.is_gpu
            return x.resolve_conj().cpu().numpy()
        return x.get() if self.is_gpu else x

    def close(self, x, expected, precision=None):
        found = self.numpy(x)
        assert found.shape == numpy.shape(expected)
        bound = 16 * numpy.finfo(precision or found.dtype).eps * numpy.linalg.norm(numpy.ravel(expected))
        assert numpy.linalg.norm(numpy.ravel(found - expected)) <= bound


def places():
    names = ["numpy"] + [name for name in ("cupy", "torch") if importlib.util.find_spec(name)]
    if "torch" in names and importlib.import_module("torch").cuda.is_available():
        names.append("torch-gpu")
    return names


@pytest.fixture(params=places())
def place(request):
    return Place(request.param)


@pytest.fixture
def noise():
    generator = numpy.random.default_rng(1)

    def make(shape, dtype="float64"):
        values = generator.standard_normal(shape)
        return (values + 1j * generator.standard_normal(shape) if "complex" in dtype else values).astype(
            dtype
        )

    return make
