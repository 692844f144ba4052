// Linked into the programs that plan for imagined devices, which must neither read the user's cache nor fill
// it.
#include <cstdlib>

[[maybe_unused]] static const int cache_is_off = setenv("WAVEFFT_CACHE_PATH", "off", 1);
