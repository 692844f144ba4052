// The functions that plan, and those that execute a plan on other arrays.
#include <array>

#include "precision.h"

using namespace wavefft::fftw;

namespace {

Call call(const char* function, Type type, void* in, void* out) {
  return {function, is_double, type, /*is_split=*/false, {{in}, {out}}};
}

Call split_call(const char* function, Type type, std::array<void*, 2> in, std::array<void*, 2> out) {
  return {function, is_double, type, /*is_split=*/true, {in, out}};
}

template <class IoDim>
auto guru(int rank, const IoDim* dims, int howmany_rank, const IoDim* howmany_dims) {
  return Guru<decltype(dims->n)>{{rank, dims}, {howmany_rank, howmany_dims}};
}

template <class Layout>
Plan planned(const Call& call, const Wishes& wishes, const Layout& layout) {
  return static_cast<Plan>(library().plan(call, wishes, layout));
}

}  // namespace

// The basic interface: one packed transform. Lengths are listed slowest first.

Plan NAME(plan_dft)(int rank, const int* n, Complex* in, Complex* out, int sign, unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign}, Advanced{rank, n});
}

Plan NAME(plan_dft_1d)(int n, Complex* in, Complex* out, int sign, unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign}, Advanced{1, &n});
}

Plan NAME(plan_dft_2d)(int n0, int n1, Complex* in, Complex* out, int sign, unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign},
                 Advanced{2, std::array{n0, n1}.data()});
}

Plan NAME(plan_dft_3d)(int n0, int n1, int n2, Complex* in, Complex* out, int sign, unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign},
                 Advanced{3, std::array{n0, n1, n2}.data()});
}

Plan NAME(plan_dft_r2c)(int rank, const int* n, Real* in, Complex* out, unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags}, Advanced{rank, n});
}

Plan NAME(plan_dft_r2c_1d)(int n, Real* in, Complex* out, unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags}, Advanced{1, &n});
}

Plan NAME(plan_dft_r2c_2d)(int n0, int n1, Real* in, Complex* out, unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags},
                 Advanced{2, std::array{n0, n1}.data()});
}

Plan NAME(plan_dft_r2c_3d)(int n0, int n1, int n2, Real* in, Complex* out, unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags},
                 Advanced{3, std::array{n0, n1, n2}.data()});
}

Plan NAME(plan_dft_c2r)(int rank, const int* n, Complex* in, Real* out, unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags}, Advanced{rank, n});
}

Plan NAME(plan_dft_c2r_1d)(int n, Complex* in, Real* out, unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags}, Advanced{1, &n});
}

Plan NAME(plan_dft_c2r_2d)(int n0, int n1, Complex* in, Real* out, unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags},
                 Advanced{2, std::array{n0, n1}.data()});
}

Plan NAME(plan_dft_c2r_3d)(int n0, int n1, int n2, Complex* in, Real* out, unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags},
                 Advanced{3, std::array{n0, n1, n2}.data()});
}

Plan NAME(plan_r2r)(int rank, const int* n, Real* in, Real* out, const Kind* kind, unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out), {flags, 0, kind}, Advanced{rank, n});
}

Plan NAME(plan_r2r_1d)(int n, Real* in, Real* out, Kind kind, unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out), {flags, 0, &kind}, Advanced{1, &n});
}

Plan NAME(plan_r2r_2d)(int n0, int n1, Real* in, Real* out, Kind kind0, Kind kind1, unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out), {flags, 0, std::array{kind0, kind1}.data()},
                 Advanced{2, std::array{n0, n1}.data()});
}

Plan NAME(plan_r2r_3d)(int n0, int n1, int n2, Real* in, Real* out, Kind kind0, Kind kind1, Kind kind2,
                       unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out),
                 {flags, 0, std::array{kind0, kind1, kind2}.data()},
                 Advanced{3, std::array{n0, n1, n2}.data()});
}

// The advanced interface: a batch, in arrays that may be larger.

Plan NAME(plan_many_dft)(int rank, const int* n, int howmany, Complex* in, const int* inembed, int istride,
                         int idist, Complex* out, const int* onembed, int ostride, int odist, int sign,
                         unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign},
                 Advanced{rank, n, howmany, {inembed, istride, idist}, {onembed, ostride, odist}});
}

Plan NAME(plan_many_dft_r2c)(int rank, const int* n, int howmany, Real* in, const int* inembed, int istride,
                             int idist, Complex* out, const int* onembed, int ostride, int odist,
                             unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags},
                 Advanced{rank, n, howmany, {inembed, istride, idist}, {onembed, ostride, odist}});
}

Plan NAME(plan_many_dft_c2r)(int rank, const int* n, int howmany, Complex* in, const int* inembed,
                             int istride, int idist, Real* out, const int* onembed, int ostride, int odist,
                             unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags},
                 Advanced{rank, n, howmany, {inembed, istride, idist}, {onembed, ostride, odist}});
}

Plan NAME(plan_many_r2r)(int rank, const int* n, int howmany, Real* in, const int* inembed, int istride,
                         int idist, Real* out, const int* onembed, int ostride, int odist, const Kind* kind,
                         unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out), {flags, 0, kind},
                 Advanced{rank, n, howmany, {inembed, istride, idist}, {onembed, ostride, odist}});
}

// The guru interface: any strides and loops. A split array has its real and imaginary parts apart.

Plan NAME(plan_guru_dft)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                         const hipfftw_iodim* howmany_dims, Complex* in, Complex* out, int sign,
                         unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru_dft_r2c)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                             const hipfftw_iodim* howmany_dims, Real* in, Complex* out, unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru_dft_c2r)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                             const hipfftw_iodim* howmany_dims, Complex* in, Real* out, unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru_r2r)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                         const hipfftw_iodim* howmany_dims, Real* in, Real* out, const Kind* kind,
                         unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out), {flags, 0, kind},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru_split_dft)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                               const hipfftw_iodim* howmany_dims, Real* ri, Real* ii, Real* ro, Real* io,
                               unsigned flags) {
  return planned(split_call(__func__, Type::complex, {ri, ii}, {ro, io}), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru_split_dft_r2c)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                                   const hipfftw_iodim* howmany_dims, Real* in, Real* ro, Real* io,
                                   unsigned flags) {
  return planned(split_call(__func__, Type::real_forward, {in}, {ro, io}), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru_split_dft_c2r)(int rank, const hipfftw_iodim* dims, int howmany_rank,
                                   const hipfftw_iodim* howmany_dims, Real* ri, Real* ii, Real* out,
                                   unsigned flags) {
  return planned(split_call(__func__, Type::real_inverse, {ri, ii}, {out}), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_dft)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                           const hipfftw_iodim64* howmany_dims, Complex* in, Complex* out, int sign,
                           unsigned flags) {
  return planned(call(__func__, Type::complex, in, out), {flags, sign},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_dft_r2c)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                               const hipfftw_iodim64* howmany_dims, Real* in, Complex* out, unsigned flags) {
  return planned(call(__func__, Type::real_forward, in, out), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_dft_c2r)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                               const hipfftw_iodim64* howmany_dims, Complex* in, Real* out, unsigned flags) {
  return planned(call(__func__, Type::real_inverse, in, out), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_r2r)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                           const hipfftw_iodim64* howmany_dims, Real* in, Real* out, const Kind* kind,
                           unsigned flags) {
  return planned(call(__func__, Type::real_to_real, in, out), {flags, 0, kind},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_split_dft)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                                 const hipfftw_iodim64* howmany_dims, Real* ri, Real* ii, Real* ro, Real* io,
                                 unsigned flags) {
  return planned(split_call(__func__, Type::complex, {ri, ii}, {ro, io}), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_split_dft_r2c)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                                     const hipfftw_iodim64* howmany_dims, Real* in, Real* ro, Real* io,
                                     unsigned flags) {
  return planned(split_call(__func__, Type::real_forward, {in}, {ro, io}), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

Plan NAME(plan_guru64_split_dft_c2r)(int rank, const hipfftw_iodim64* dims, int howmany_rank,
                                     const hipfftw_iodim64* howmany_dims, Real* ri, Real* ii, Real* out,
                                     unsigned flags) {
  return planned(split_call(__func__, Type::real_inverse, {ri, ii}, {out}), {flags},
                 guru(rank, dims, howmany_rank, howmany_dims));
}

// Executing a plan on other arrays of the same layout.

void NAME(execute_dft)(Plan plan, Complex* in, Complex* out) {
  library().execute(plan, call(__func__, Type::complex, in, out));
}

void NAME(execute_dft_r2c)(Plan plan, Real* in, Complex* out) {
  library().execute(plan, call(__func__, Type::real_forward, in, out));
}

void NAME(execute_dft_c2r)(Plan plan, Complex* in, Real* out) {
  library().execute(plan, call(__func__, Type::real_inverse, in, out));
}

void NAME(execute_r2r)(Plan plan, Real* in, Real* out) {
  library().execute(plan, call(__func__, Type::real_to_real, in, out));
}

void NAME(execute_split_dft)(Plan plan, Real* ri, Real* ii, Real* ro, Real* io) {
  library().execute(plan, split_call(__func__, Type::complex, {ri, ii}, {ro, io}));
}

void NAME(execute_split_dft_r2c)(Plan plan, Real* in, Real* ro, Real* io) {
  library().execute(plan, split_call(__func__, Type::real_forward, {in}, {ro, io}));
}

void NAME(execute_split_dft_c2r)(Plan plan, Real* ri, Real* ii, Real* out) {
  library().execute(plan, split_call(__func__, Type::real_inverse, {ri, ii}, {out}));
}
