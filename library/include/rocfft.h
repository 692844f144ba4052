/* Older programs include it with no folder. */
#include "rocfft/rocfft.h"
