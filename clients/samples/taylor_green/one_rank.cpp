#include "samples/taylor_green/ranks.h"

int run_on_ranks(const std::function<int(const Ranks&)>& simulate) { return simulate({}); }
