// Questions about the caller's streams, and about the graphs that they are captured into. The stream's GPU
// must be the current one, but for device_of_stream().
#pragma once

#include "device/device.h"
#include "device/hip/hip_api.h"

namespace wavefft {

Queue queue_of(hipStream_t stream);
int device_of_stream(hipStream_t stream);
// See Device::give_to_graph.
GraphEnded hold_in_graph(hipStream_t stream, const std::shared_ptr<const void>& held);

}  // namespace wavefft
