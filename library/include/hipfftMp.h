/* Some programs include it with no folder. */
#include "hipfft/hipfftMp.h"
