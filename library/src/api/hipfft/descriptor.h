// An array on several GPUs, as hipFFT describes it to the caller.
#pragma once

#include "api/hipfft/spread_plan.h"

namespace wavefft {

using Parts = std::array<void*, MAX_HIP_DESCRIPTOR_GPUS>;

Format format_of(const hipLibXtDesc* descriptor, const char* name);
// Throws unless they are on the plan's GPUs, and have so many bytes.
Parts parts_of(const hipLibXtDesc& descriptor, const Formats& formats, const std::vector<size_t>& bytes,
               const char* name);

hipLibXtDesc* new_descriptor(const Formats& formats, int format);
void delete_descriptor(hipLibXtDesc* descriptor);

// The host has the whole array in the plan's layout or, with ranks, this rank's parts one after another.
void copy_with_host(const SpreadPlan& plan, const hipLibXtDesc* descriptor, void* host, bool to_device);
void copy_between(const SpreadPlan& plan, hipLibXtDesc* to, const hipLibXtDesc* from);

}  // namespace wavefft
