/* The functions of one precision. hipfftw.h includes this twice. */
typedef struct HIPFFTW_NAME(plan_s) * HIPFFTW_NAME(plan);
typedef enum hipfftw_r2r_kind HIPFFTW_NAME(r2r_kind);
typedef struct hipfftw_iodim HIPFFTW_NAME(iodim);
typedef struct hipfftw_iodim64 HIPFFTW_NAME(iodim64);
typedef void (*HIPFFTW_NAME(write_char_func))(char c, void* data);
typedef int (*HIPFFTW_NAME(read_char_func))(void* data);

#define HIPFFTW_PLAN HIPFFTW_NAME(plan)
#define HIPFFTW_KIND HIPFFTW_NAME(r2r_kind)

/* The basic interface: one packed transform. Lengths are listed slowest first. */
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft)(int rank, const int* n, HIPFFTW_COMPLEX* in, HIPFFTW_COMPLEX* out,
                                    int sign, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_1d)(int n, HIPFFTW_COMPLEX* in, HIPFFTW_COMPLEX* out, int sign,
                                       unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_2d)(int n0, int n1, HIPFFTW_COMPLEX* in, HIPFFTW_COMPLEX* out, int sign,
                                       unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_3d)(int n0, int n1, int n2, HIPFFTW_COMPLEX* in, HIPFFTW_COMPLEX* out,
                                       int sign, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_r2c)(int rank, const int* n, HIPFFTW_REAL* in, HIPFFTW_COMPLEX* out,
                                        unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_r2c_1d)(int n, HIPFFTW_REAL* in, HIPFFTW_COMPLEX* out, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_r2c_2d)(int n0, int n1, HIPFFTW_REAL* in, HIPFFTW_COMPLEX* out,
                                           unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_r2c_3d)(int n0, int n1, int n2, HIPFFTW_REAL* in, HIPFFTW_COMPLEX* out,
                                           unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_c2r)(int rank, const int* n, HIPFFTW_COMPLEX* in, HIPFFTW_REAL* out,
                                        unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_c2r_1d)(int n, HIPFFTW_COMPLEX* in, HIPFFTW_REAL* out, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_c2r_2d)(int n0, int n1, HIPFFTW_COMPLEX* in, HIPFFTW_REAL* out,
                                           unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_dft_c2r_3d)(int n0, int n1, int n2, HIPFFTW_COMPLEX* in, HIPFFTW_REAL* out,
                                           unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_r2r)(int rank, const int* n, HIPFFTW_REAL* in, HIPFFTW_REAL* out,
                                    const HIPFFTW_KIND* kind, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_r2r_1d)(int n, HIPFFTW_REAL* in, HIPFFTW_REAL* out, HIPFFTW_KIND kind,
                                       unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_r2r_2d)(int n0, int n1, HIPFFTW_REAL* in, HIPFFTW_REAL* out,
                                       HIPFFTW_KIND kind0, HIPFFTW_KIND kind1, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_r2r_3d)(int n0, int n1, int n2, HIPFFTW_REAL* in, HIPFFTW_REAL* out,
                                       HIPFFTW_KIND kind0, HIPFFTW_KIND kind1, HIPFFTW_KIND kind2,
                                       unsigned flags);

/* The advanced interface: a batch, in arrays that may be larger. */
HIPFFTW_PLAN HIPFFTW_NAME(plan_many_dft)(int rank, const int* n, int howmany, HIPFFTW_COMPLEX* in,
                                         const int* inembed, int istride, int idist, HIPFFTW_COMPLEX* out,
                                         const int* onembed, int ostride, int odist, int sign,
                                         unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_many_dft_r2c)(int rank, const int* n, int howmany, HIPFFTW_REAL* in,
                                             const int* inembed, int istride, int idist, HIPFFTW_COMPLEX* out,
                                             const int* onembed, int ostride, int odist, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_many_dft_c2r)(int rank, const int* n, int howmany, HIPFFTW_COMPLEX* in,
                                             const int* inembed, int istride, int idist, HIPFFTW_REAL* out,
                                             const int* onembed, int ostride, int odist, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_many_r2r)(int rank, const int* n, int howmany, HIPFFTW_REAL* in,
                                         const int* inembed, int istride, int idist, HIPFFTW_REAL* out,
                                         const int* onembed, int ostride, int odist, const HIPFFTW_KIND* kind,
                                         unsigned flags);

/* The guru interface: any strides and loops. A split array has its real and imaginary parts apart. */
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_dft)(int rank, const struct hipfftw_iodim* dims, int howmany_rank,
                                         const struct hipfftw_iodim* howmany_dims, HIPFFTW_COMPLEX* in,
                                         HIPFFTW_COMPLEX* out, int sign, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_dft_r2c)(int rank, const struct hipfftw_iodim* dims, int howmany_rank,
                                             const struct hipfftw_iodim* howmany_dims, HIPFFTW_REAL* in,
                                             HIPFFTW_COMPLEX* out, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_dft_c2r)(int rank, const struct hipfftw_iodim* dims, int howmany_rank,
                                             const struct hipfftw_iodim* howmany_dims, HIPFFTW_COMPLEX* in,
                                             HIPFFTW_REAL* out, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_r2r)(int rank, const struct hipfftw_iodim* dims, int howmany_rank,
                                         const struct hipfftw_iodim* howmany_dims, HIPFFTW_REAL* in,
                                         HIPFFTW_REAL* out, const HIPFFTW_KIND* kind, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_split_dft)(int rank, const struct hipfftw_iodim* dims, int howmany_rank,
                                               const struct hipfftw_iodim* howmany_dims, HIPFFTW_REAL* ri,
                                               HIPFFTW_REAL* ii, HIPFFTW_REAL* ro, HIPFFTW_REAL* io,
                                               unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_split_dft_r2c)(int rank, const struct hipfftw_iodim* dims,
                                                   int howmany_rank, const struct hipfftw_iodim* howmany_dims,
                                                   HIPFFTW_REAL* in, HIPFFTW_REAL* ro, HIPFFTW_REAL* io,
                                                   unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru_split_dft_c2r)(int rank, const struct hipfftw_iodim* dims,
                                                   int howmany_rank, const struct hipfftw_iodim* howmany_dims,
                                                   HIPFFTW_REAL* ri, HIPFFTW_REAL* ii, HIPFFTW_REAL* out,
                                                   unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_dft)(int rank, const struct hipfftw_iodim64* dims, int howmany_rank,
                                           const struct hipfftw_iodim64* howmany_dims, HIPFFTW_COMPLEX* in,
                                           HIPFFTW_COMPLEX* out, int sign, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_dft_r2c)(int rank, const struct hipfftw_iodim64* dims, int howmany_rank,
                                               const struct hipfftw_iodim64* howmany_dims, HIPFFTW_REAL* in,
                                               HIPFFTW_COMPLEX* out, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_dft_c2r)(int rank, const struct hipfftw_iodim64* dims, int howmany_rank,
                                               const struct hipfftw_iodim64* howmany_dims,
                                               HIPFFTW_COMPLEX* in, HIPFFTW_REAL* out, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_r2r)(int rank, const struct hipfftw_iodim64* dims, int howmany_rank,
                                           const struct hipfftw_iodim64* howmany_dims, HIPFFTW_REAL* in,
                                           HIPFFTW_REAL* out, const HIPFFTW_KIND* kind, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_split_dft)(int rank, const struct hipfftw_iodim64* dims,
                                                 int howmany_rank, const struct hipfftw_iodim64* howmany_dims,
                                                 HIPFFTW_REAL* ri, HIPFFTW_REAL* ii, HIPFFTW_REAL* ro,
                                                 HIPFFTW_REAL* io, unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_split_dft_r2c)(int rank, const struct hipfftw_iodim64* dims,
                                                     int howmany_rank,
                                                     const struct hipfftw_iodim64* howmany_dims,
                                                     HIPFFTW_REAL* in, HIPFFTW_REAL* ro, HIPFFTW_REAL* io,
                                                     unsigned flags);
HIPFFTW_PLAN HIPFFTW_NAME(plan_guru64_split_dft_c2r)(int rank, const struct hipfftw_iodim64* dims,
                                                     int howmany_rank,
                                                     const struct hipfftw_iodim64* howmany_dims,
                                                     HIPFFTW_REAL* ri, HIPFFTW_REAL* ii, HIPFFTW_REAL* out,
                                                     unsigned flags);

/* Executing a plan on other arrays of the same layout. */
void HIPFFTW_NAME(execute_dft)(HIPFFTW_PLAN plan, HIPFFTW_COMPLEX* in, HIPFFTW_COMPLEX* out);
void HIPFFTW_NAME(execute_dft_r2c)(HIPFFTW_PLAN plan, HIPFFTW_REAL* in, HIPFFTW_COMPLEX* out);
void HIPFFTW_NAME(execute_dft_c2r)(HIPFFTW_PLAN plan, HIPFFTW_COMPLEX* in, HIPFFTW_REAL* out);
void HIPFFTW_NAME(execute_r2r)(HIPFFTW_PLAN plan, HIPFFTW_REAL* in, HIPFFTW_REAL* out);
void HIPFFTW_NAME(execute_split_dft)(HIPFFTW_PLAN plan, HIPFFTW_REAL* ri, HIPFFTW_REAL* ii, HIPFFTW_REAL* ro,
                                     HIPFFTW_REAL* io);
void HIPFFTW_NAME(execute_split_dft_r2c)(HIPFFTW_PLAN plan, HIPFFTW_REAL* in, HIPFFTW_REAL* ro,
                                         HIPFFTW_REAL* io);
void HIPFFTW_NAME(execute_split_dft_c2r)(HIPFFTW_PLAN plan, HIPFFTW_REAL* ri, HIPFFTW_REAL* ii,
                                         HIPFFTW_REAL* out);

/* Plans. The text of sprint_plan is released with free(). */
void HIPFFTW_NAME(execute)(HIPFFTW_PLAN plan);
HIPFFTW_PLAN HIPFFTW_NAME(copy_plan)(HIPFFTW_PLAN plan);
void HIPFFTW_NAME(destroy_plan)(HIPFFTW_PLAN plan);
void HIPFFTW_NAME(cleanup)(void);
void HIPFFTW_NAME(print_plan)(HIPFFTW_PLAN plan);
void HIPFFTW_NAME(fprint_plan)(HIPFFTW_PLAN plan, FILE* file);
char* HIPFFTW_NAME(sprint_plan)(HIPFFTW_PLAN plan);
void HIPFFTW_NAME(flops)(HIPFFTW_PLAN plan, double* add, double* mul, double* fma);
double HIPFFTW_NAME(cost)(HIPFFTW_PLAN plan);
double HIPFFTW_NAME(estimate_cost)(HIPFFTW_PLAN plan);

/* Host memory. Large arrays are pinned, which makes their copies faster. */
void* HIPFFTW_NAME(malloc)(size_t bytes);
HIPFFTW_REAL* HIPFFTW_NAME(alloc_real)(size_t count);
HIPFFTW_COMPLEX* HIPFFTW_NAME(alloc_complex)(size_t count);
void HIPFFTW_NAME(free)(void* memory);
int HIPFFTW_NAME(alignment_of)(HIPFFTW_REAL* address);

/* Wisdom: the measured winners that this process has made, used or imported. An int is 1 for success. */
void HIPFFTW_NAME(export_wisdom)(HIPFFTW_NAME(write_char_func) write_char, void* data);
void HIPFFTW_NAME(export_wisdom_to_file)(FILE* file);
int HIPFFTW_NAME(export_wisdom_to_filename)(const char* path);
char* HIPFFTW_NAME(export_wisdom_to_string)(void);
int HIPFFTW_NAME(import_wisdom)(HIPFFTW_NAME(read_char_func) read_char, void* data);
int HIPFFTW_NAME(import_wisdom_from_file)(FILE* file);
int HIPFFTW_NAME(import_wisdom_from_filename)(const char* path);
int HIPFFTW_NAME(import_wisdom_from_string)(const char* text);
int HIPFFTW_NAME(import_system_wisdom)(void);
void HIPFFTW_NAME(forget_wisdom)(void);

/* These succeed, and change nothing. Any thread may plan at any time. */
int HIPFFTW_NAME(init_threads)(void);
void HIPFFTW_NAME(cleanup_threads)(void);
void HIPFFTW_NAME(plan_with_nthreads)(int threads);
int HIPFFTW_NAME(planner_nthreads)(void);
void HIPFFTW_NAME(make_planner_thread_safe)(void);
void HIPFFTW_NAME(threads_set_callback)(void (*loop)(void* (*work)(char*), char* jobs, size_t job_bytes,
                                                     int count, void* data),
                                        void* data);
void HIPFFTW_NAME(set_timelimit)(double seconds);

extern const char HIPFFTW_NAME(version)[], HIPFFTW_NAME(cc)[], HIPFFTW_NAME(codelet_optim)[];

#undef HIPFFTW_KIND
#undef HIPFFTW_PLAN
#undef HIPFFTW_REAL
#undef HIPFFTW_COMPLEX
#undef HIPFFTW_NAME
