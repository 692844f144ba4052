// Linked into the programs that plan for imagined devices, which must neither read the user's cache nor fill
// it.
#include <cstdlib>

#include "common/processes.h"

[[gnu::constructor]] static void turn_caches_off() {
  wavefft::client::turn_off_compilers_cache();
  setenv("WAVEFFT_CACHE_PATH", "off", 1);
}
