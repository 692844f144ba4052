import concurrent.futures
import contextlib
import os
import random

import numpy
import pytest
import scipy.fft
import scipy.signal

import wavefft

FOURIER = [
    name + rank for name in ("fft", "ifft", "rfft", "irfft", "hfft", "ihfft") for rank in ("", "2", "n")
]
TRIGONOMETRIC = [name + rank for name in ("dct", "idct", "dst", "idst") for rank in ("", "n")]


def random_call(dice, place, noise, names):
    """A function's name, a strided view, and arguments."""
    name = dice.choice(names)
    takes_reals = name.startswith(("rfft", "ihfft"))
    dtype = dice.choice(["float32", "float64"] + ([] if takes_reals else ["complex64", "complex128"] * 2))
    shape = [dice.choice([2, 3, 5, 8, 12, 17, 30]) for _ in range(dice.randint(2, 4))]
    steps = [dice.choice([1, 1, 2] + ([] if "torch" in place.name else [-1])) for _ in shape]
    x = place.array(noise([n * abs(step) for n, step in zip(shape, steps)], dtype))
    x = x[tuple(slice(None, None, step) for step in steps)].swapaxes(0, dice.randrange(len(shape)))
    axes = dice.sample(range(x.ndim), {"2": 2, "n": dice.randint(1, min(3, x.ndim))}.get(name[-1], 1))
    lengths = dice.choice([None, [dice.randint(2, 33) for _ in axes]])
    arguments = (
        {"s": lengths, "axes": axes} if name[-1] in "2n" else {"n": lengths and lengths[0], "axis": axes[0]}
    )
    if name in TRIGONOMETRIC:
        arguments |= {"type": dice.randint(1, 4), "orthogonalize": dice.choice([None, None, True])}
    return name, x, arguments | {"norm": dice.choice([None, "ortho", "forward"])}


def test_random_calls_match_scipy(place, noise):
    dice = random.Random(1)
    for _ in range(100 if place.is_gpu else 500):
        name, x, arguments = random_call(dice, place, noise, FOURIER + TRIGONOMETRIC)
        before = place.numpy(x).copy()
        result, expected = (
            getattr(wavefft, name)(x, **arguments),
            getattr(scipy.fft, name)(before, **arguments),
        )
        if name in TRIGONOMETRIC and expected.dtype.kind == "c":  # there SciPy 1.16 ignores `orthogonalize`
            expected.real, expected.imag = (
                getattr(scipy.fft, name)(x, **arguments) for x in (before.real, before.imag)
            )
        assert place.numpy(result).dtype == expected.dtype
        place.close(result, expected)
        assert (place.numpy(x) == before).all()


def test_an_array_of_one_element_is_not_taken_for_an_address(place):
    x, out = place.array([3.0]), place.array([0.0])
    place.close(wavefft.dct(x, out=out), [6.0])


@contextlib.contextmanager
def side_stream(place):
    """Gives a function that captures a call, and returns its result once the graph has run."""
    is_cupy, cuda = place.name == "cupy", place.module.cuda
    stream = cuda.Stream(non_blocking=True) if is_cupy else cuda.Stream()

    def replayed(call):
        if is_cupy:
            stream.begin_capture()
            result = call()
            graph = stream.end_capture()
        else:
            graph = cuda.CUDAGraph()
            with cuda.graph(graph, stream=stream):
                result = call()
        result[...] = 0
        graph.launch(stream) if is_cupy else graph.replay()
        stream.synchronize()
        return result

    with stream if is_cupy else cuda.stream(stream):
        yield replayed


def test_random_calls_match_the_frameworks_own_on_streams_and_in_graphs(place, noise):
    if not place.is_gpu:
        pytest.skip("it needs a GPU")
    dice = random.Random(2)
    names = [name for name in FOURIER if hasattr(place.module.fft, name)]
    for i in range(int(os.environ.get("WAVEFFT_TEST_CALLS", 250))):
        with side_stream(place) if i % 3 else contextlib.nullcontext() as replayed:
            name, x, arguments = random_call(dice, place, noise, names)
            if name.startswith(("irfft", "hfft")):  # vendors differ on spectra that no real data has
                real = getattr(wavefft, name)(x, **arguments)
                x = getattr(wavefft, name[1:] if name[0] == "i" else "i" + name)(real, **arguments)
            theirs = {
                "dim" if "torch" in place.name and key.startswith("ax") else key: value
                for key, value in arguments.items()
            }
            expected = place.numpy(getattr(place.module.fft, name)(x, **theirs))

            def call():
                return getattr(wavefft, name)(x, **arguments)

            place.close(replayed(call) if i % 3 == 2 else call(), expected)


def test_out_may_be_strided_or_the_input(place, noise):
    values = noise((6, 10), "complex128")
    x, room = place.array(values), place.array(numpy.zeros((10, 12), "complex128"))
    out = room[:, ::2].T
    assert wavefft.fft2(x, out=out) is out
    place.close(out, scipy.fft.fft2(values))
    assert not place.numpy(room)[:, 1::2].any()
    assert wavefft.ifft(x, out=x) is x
    place.close(x, scipy.fft.ifft(values))


def test_overwriting_saves_the_result_its_memory(place, noise):
    values = noise((6, 10), "complex64")
    x = place.array(values)
    assert wavefft.fft(x, overwrite_x=True) is x
    place.close(x, scipy.fft.fft(values))


@pytest.mark.parametrize(
    "dtype, result", [("float16", "complex64"), ("int16", "complex128"), ("bool", "complex128")]
)
def test_other_types_are_promoted(place, dtype, result):
    found = wavefft.rfft(place.array(numpy.array([1, 0, 1, 1], dtype)))
    assert place.numpy(found).dtype == result
    place.close(found, [3, 1j, 1])


def test_empty_arrays_give_empty_ones_or_zeros(place):
    assert place.numpy(wavefft.rfft(place.array(numpy.ones((0, 8))))).shape == (0, 5)
    place.close(wavefft.fft(place.array(numpy.ones((2, 0))), 3), numpy.zeros((2, 3)))


def test_numpy_takes_lists_and_awkward_memory():
    record = numpy.zeros(4, "i1, c16")
    record["f1"] = [1, 0, 1, 1]
    for x in (
        [1, 0, 1, 1],
        record["f1"],
        record["f1"].astype(">c16"),
        numpy.broadcast_to([1.0, 0, 1, 1], (4,)),
    ):
        numpy.testing.assert_allclose(wavefft.fft(x), [3, 1j, 1, -1j], atol=1e-15)


def test_torchs_lazy_views_are_resolved_and_gradients_refused():
    torch = pytest.importorskip("torch")
    x = torch.tensor([1j, 2, 3 - 1j])
    assert torch.allclose(wavefft.fft(x.conj()), torch.fft.fft(x.conj()), atol=1e-6)
    assert torch.allclose(wavefft.fft(x.real.bfloat16()), torch.fft.fft(x.real), atol=1e-6)
    with pytest.raises(ValueError, match="conjugated"):
        wavefft.fft(x, out=x.clone().conj())
    with pytest.raises(RuntimeError, match="no gradients"):
        wavefft.fft(x.requires_grad_())


@pytest.mark.parametrize(
    "write",
    [
        lambda x: wavefft.dct(x, overwrite_x=True),
        lambda x: wavefft.dct(x + 1, out=x),
        lambda x: wavefft.transpose(x + 1, out=x),
        lambda x: wavefft.Plan("copy", x + 1, x)(x + 1, x),
    ],
)
def test_torchs_backward_pass_hears_of_a_write(write):
    torch = pytest.importorskip("torch")
    saved = torch.ones(4, requires_grad=True) * 2
    loss = (saved * saved).sum()
    write(saved.detach())
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_a_masked_out_gets_every_value():
    out = numpy.ma.array(numpy.zeros(4), mask=[1, 0, 0, 0])
    assert wavefft.dct(numpy.arange(1.0, 5), norm="ortho", out=out) is out
    assert out.data[0] == pytest.approx(5)


def test_an_out_that_starts_at_the_input_is_in_place(place, noise):
    values = noise((4, 6), "complex128")
    z = place.array(values)
    wavefft.fft(z[1], out=z[1])
    place.close(z[1], scipy.fft.fft(values[1]))
    z = place.array(values)
    wavefft.rfft(z.view(z.real.dtype)[:, :10], out=z)
    place.close(z, scipy.fft.rfft(values.view("float64")[:, :10]))
    z = place.array(values)
    assert (place.numpy(wavefft.transpose(z, out=z.reshape(6, 4))) == values.T).all()


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize(
    "shapes, dtypes, axes",
    [
        (((50,), (7,)), ("float64", "float64"), None),
        (((4,), (9,)), ("float32", "complex64"), None),
        (((9, 14), (3, 4)), ("complex128", "float32"), None),
        (((3, 20, 1), (1, 6, 2)), ("float32", "float32"), 1),
    ],
)
def test_convolve_matches_scipy(place, noise, mode, shapes, dtypes, axes):
    x, kernel = map(noise, shapes, dtypes)
    result = wavefft.convolve(place.array(x), place.array(kernel), mode, axes)
    place.close(result, scipy.signal.fftconvolve(x + numpy.float64(0), kernel + numpy.float64(0), mode, axes))


@pytest.mark.parametrize("dtype", ["float64", "complex64"])
@pytest.mark.parametrize("num", [(16, 10), (7, 24), (32, 5), (12, 9), (1, 2)])
def test_resample_matches_scipy(place, noise, dtype, num):
    x = noise((16, 3, 9), dtype)
    along_first = scipy.signal.resample(x, num[0])
    place.close(wavefft.resample(place.array(x), num[0]), along_first)
    place.close(
        wavefft.resample(place.array(x), num, (0, 2)), scipy.signal.resample(along_first, num[1], axis=2)
    )


def test_transpose_is_exact_and_may_be_in_place(place, noise):
    values = noise((5, 6, 7), "complex64")
    found = place.numpy(wavefft.transpose(place.array(values), (1, 2, 0)))
    assert found.flags.c_contiguous and (found == values.transpose(1, 2, 0)).all()
    square = place.array(values[0, :, :6].real)
    wavefft.transpose(square, out=square)
    assert (place.numpy(square) == values[0, :, :6].real.T).all()


def test_errors_are_pythons_own_and_write_nothing(place):
    x = place.array(numpy.ones(9, "complex64"))
    stacks = x[:8].reshape(4, 2), x[:4].reshape(2, 2)
    for error, message, call in [
        (ValueError, "overlaps", lambda: wavefft.fft(x[:8], out=x[1:])),
        (ValueError, "dct1 is not defined", lambda: wavefft.dct(x[:1], 1)),
        (ValueError, r"shape \(8,\)", lambda: wavefft.fft(x, out=x[1:])),
        (TypeError, "result is float32", lambda: wavefft.irfft(x, 9, out=x)),
        (TypeError, "is a list", lambda: wavefft.fft(x, out=[0] * 9)),
        (TypeError, "real sequence", lambda: wavefft.rfft(x)),
        (IndexError, "axis 1 of 1", lambda: wavefft.fft(x, axis=1)),
        (ValueError, "Invalid norm", lambda: wavefft.fft(x, norm="unit")),
        (ValueError, r"\(4, 2\) and \(2, 2\)", lambda: wavefft.convolve(*stacks, axes=1)),
        (TypeError, "real number", lambda: wavefft.Plan("forward", x, scale=numpy.complex128(1j))),
        (ValueError, "negative", lambda: wavefft.Plan("forward", x, axes=wavefft.Axis(0, -9))),
        (ValueError, "negative", lambda: wavefft.Plan("forward", x, axes=0, work_budget=-1)),
        (ValueError, "must be given", lambda: wavefft.Plan("forward", x[:4], x[1::2])(x[:4])),
        (ValueError, "mode is", lambda: wavefft.convolve(x, x, "circular")),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert (place.numpy(x) == 1).all()


def test_threads_share_a_bounded_cache():
    def check(n):
        assert wavefft.fft(numpy.ones(n))[0] == pytest.approx(n)

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        list(pool.map(check, list(range(1, 200)) * 2))
    assert wavefft._cache._plan.cache_info().currsize == 128
    wavefft.clear_cache()
    assert wavefft._cache._plan.cache_info().currsize == 0


def test_it_is_a_backend_that_leaves_long_doubles_to_others():
    with scipy.fft.set_backend(wavefft, only=True):
        numpy.testing.assert_allclose(scipy.signal.fftconvolve([1.0, 2], [1.0, 3]), [1, 5, 6])
        with pytest.raises(NotImplementedError):
            scipy.fft.fft(numpy.ones(2, numpy.longdouble))
    with scipy.fft.set_backend(wavefft):
        assert scipy.fft.fftn(numpy.ones((2,) * 9)).flat[0] == 512
