/* Solves Poisson's equation between four walls, through FFTW's interface. With <fftw3.h> it builds the same.
 */
#include <hipfft/hipfftw.h>
#include <math.h>
#include <stdio.h>

enum { rows = 63, columns = 127 };

static const double pi = 3.14159265358979323846;

static double solution(int row, int column) {
  return sin(2 * pi * (row + 1) / (rows + 1)) * sin(3 * pi * (column + 1) / (columns + 1));
}

int main(void) {
  double* field = fftw_alloc_real((size_t)rows * columns);
  fftw_plan sines = fftw_plan_r2r_2d(rows, columns, field, field, FFTW_RODFT00, FFTW_RODFT00, FFTW_MEASURE);
  if (field == NULL || sines == NULL) return 3;

  for (int i = 0; i < rows * columns; ++i) field[i] = -13 * pi * pi * solution(i / columns, i % columns);
  fftw_execute(sines);
  for (int m = 1; m <= rows; ++m) {
    for (int n = 1; n <= columns; ++n)
      field[(m - 1) * columns + n - 1] /= -pi * pi * (m * m + n * n) * 4 * (rows + 1) * (columns + 1);
  }
  fftw_execute(sines); /* it is its own inverse */

  double error = 0;
  for (int i = 0; i < rows * columns; ++i)
    error = fmax(error, fabs(field[i] - solution(i / columns, i % columns)));
  printf("The largest error is %.1e\n", error);
  fftw_destroy_plan(sines);
  fftw_free(field);
  return error < 1e-12 ? 0 : 1;
}
