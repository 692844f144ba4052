import numpy
import pytest
import scipy.fft

from wavefft import Axis, Brick, Plan, Window


def test_windows_factors_and_a_sum(place, noise):
    x, taper, k, before = noise((3, 6, 5)), noise(5), noise((4, 1)), noise((3, 4, 5), "complex128")
    out = place.array(before)
    plan = Plan(
        "real_forward",
        place.array(x),
        out,
        scale=0.5,
        accumulate=True,
        axes=[Axis(1, output_window=Window(2, 2)), Axis(2, 8, input_window=Window(5))],
        input_factor=place.array(taper),
        output_factor=place.array(k),
        imaginary=["output_factor"],
    )
    assert plan(place.array(x), out, input_factor=place.array(2 * taper)) is out
    place.close(out, before + 1j * k * scipy.fft.rfft2(x * taper, (6, 8))[:, [0, 1, 4, 5]])


def test_a_matrix_of_spectra(place, noise):
    x, spectra = noise((4, 2, 10), "complex64"), noise((3, 1, 2, 10), "complex64")
    out = place.array(numpy.zeros((4, 3, 10), "complex64"))
    plan = Plan(
        "correlation", place.array(x), out, axes=[2], channels=1, spectrum=place.array(spectra), scale=0.1
    )
    expected = scipy.fft.ifft(numpy.einsum("bik,oik->bok", scipy.fft.fft(x), spectra[:, 0].conj()))
    place.close(plan.start(place.array(x)).wait(), expected)


def test_energies_and_walls_in_place(place, noise):
    values, green = noise((2, 3, 6, 8)), abs(noise((6, 8)))
    x, spectrum = place.array(values), place.array(green)
    plan = Plan(
        "real_convolution",
        x,
        axes=[Axis(2, transform="dct2"), Axis(3, transform="dct2")],
        spectrum=spectrum,
        weights=spectrum,
        effort="instant",
        work_budget=1 << 20,
    )
    result, energies = plan(x)
    modes = scipy.fft.dctn(values, axes=(2, 3))
    assert result is x
    place.close(x, scipy.fft.dctn(modes * green, 3, axes=(2, 3)))
    place.close(energies, (green * modes**2).sum((2, 3)))


def test_a_real_transform_in_place_takes_two_views(place, noise):
    values = noise((3, 10))
    rows = place.array(values)
    samples, modes = rows[:, :8], rows.view(place.module.complex128)
    Plan("real_forward", samples, modes)(samples, modes)
    place.close(modes, scipy.fft.rfft2(values[:, :8]))


def test_planes_and_formats(place, noise):
    real, imaginary = noise((5, 12), "float16"), noise((5, 12), "float16")
    planes = place.array(real), place.array(imaginary)
    plan = Plan("inverse", planes, place.array(numpy.zeros((5, 12), "complex64")))
    place.close(plan(planes), scipy.fft.ifft2(real + 1j * imaginary.astype(float), norm="forward"))


def test_a_callback_as_source_text(place, noise):
    x, out = place.array(noise(16, "float32")), place.array(numpy.zeros(9, "complex64"))
    source = (
        "__device__ float wavefft_load(const float* x, long long i, const float* by) { return x[i] * *by; }"
    )
    if not place.is_gpu:
        with pytest.raises(RuntimeError, match="need a GPU"):
            Plan("real_forward", x, out, load_source=source)
        return
    result = Plan("real_forward", x, out, load_source=source)(x, load_data=place.array(numpy.float32([3])))
    place.close(result, 3 * scipy.fft.rfft(place.numpy(x)))


def test_arrays_must_be_those_that_were_planned_for(place):
    x, spectrum = place.array(numpy.ones((4, 8), "complex64")), place.array(numpy.ones(8, "complex64"))
    plan = Plan("convolution", x, axes=[1], spectrum=spectrum)
    for error, message, call in [
        (ValueError, "but the plan is for", lambda: plan(x[:3])),
        (ValueError, "but the plan is for", lambda: plan(x, spectrum=spectrum[:4])),
        (ValueError, "takes no input_factor", lambda: plan(x, input_factor=x)),
        (ValueError, "is in place", lambda: plan(x, x + 1)),
        (TypeError, "unexpected arguments: kernel", lambda: plan(x, kernel=x)),
        (ValueError, "needs 8 along axis 1", lambda: Plan("forward", x, x[:, :7])),
        (ValueError, "needs 4 along axis 0", lambda: Plan("forward", x, x[:3], axes=[1])),
        (ValueError, "does not broadcast", lambda: Plan("convolution", x, spectrum=spectrum[:7])),
        (ValueError, "needs a spectrum", lambda: Plan("convolution", x)),
        (
            ValueError,
            "needs a length",
            lambda: Plan("real_inverse", x, x.real, axes=[Axis(1, None, "fourier", None, Window(8))]),
        ),
        (ValueError, "must be one of", lambda: Plan("backward", x)),
        (TypeError, "needs real data", lambda: Plan("real_forward", x, x + 1)),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_a_convolution_over_ranks(place, noise):
    comm = pytest.importorskip("mpi4py.MPI").COMM_WORLD
    whole, green = noise((2, 7, 6, 10)), noise((1, 7, 6, 6))
    planes = slice(7 * comm.rank // comm.size, 7 * (comm.rank + 1) // comm.size)
    x, brick = place.array(whole[:, planes]), Brick(whole.shape, (0, planes.start, 0, 0))
    plan = Plan(
        "real_convolution",
        x,
        axes=[1, 2, 3],
        spectrum=place.array(green),
        scale=1 / 420,
        comm=comm,
        bricks=(brick, brick),
    )
    own = (
        None if plan.spectrum_box is None else place.array(numpy.ascontiguousarray(green[plan.spectrum_box]))
    )
    expected = scipy.fft.irfftn(scipy.fft.rfftn(whole, axes=(1, 2, 3)) * green, axes=(1, 2, 3))
    place.close(plan.start(x, spectrum=own).wait(), expected[:, planes])
