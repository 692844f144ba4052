/* Some programs include it with no folder. */
#include "hipfft/hipfftw.h"
