// Each MPI is played by the extensions that it exports.
#include "distributed/mpi/gpu_awareness.h"

#include <gtest/gtest.h>

#include <map>

#include "tests/helpers/scoped_variable.h"

namespace wavefft::test {
namespace {

using Symbols = std::map<std::string, void*>;

template <int Answer>
void* query() {
  return reinterpret_cast<void*>(+[] { return Answer; });
}

void* fatal_query() {
  return reinterpret_cast<void*>(+[] {
    ADD_FAILURE() << "this query aborts";
    return 0;
  });
}

// MPICH's, which takes a kind of GPU. CUDA's is 0.
template <int Answer, int Status = 0>
void* general_query() {
  return reinterpret_cast<void*>(+[](int kind, int* answer) {
    EXPECT_EQ(kind, 0);
    *answer = Answer;
    return Status;
  });
}

bool takes(Vendor vendor, Symbols symbols, const char* version = "") {
  return distributed::takes_pointers_of(vendor, version, [&](const char* name) { return symbols[name]; });
}

TEST(GpuAwareness, AnMpiWithNoExtensionsTakesOnlyHostMemory) {
  EXPECT_TRUE(takes(Vendor::host, {}));
  EXPECT_FALSE(takes(Vendor::amd, {}));
  EXPECT_FALSE(takes(Vendor::nvidia, {}));
}

TEST(GpuAwareness, EachVendorHasItsOwnQueries) {
  for (const auto& [name, vendor, other] :
       {std::tuple{"MPIX_Query_cuda_support", Vendor::nvidia, Vendor::amd},
        {"MPIX_Query_rocm_support", Vendor::amd, Vendor::nvidia},
        {"MPIX_Query_hip_support", Vendor::amd, Vendor::nvidia}}) {
    EXPECT_TRUE(takes(vendor, {{name, query<1>()}})) << name;
    EXPECT_FALSE(takes(vendor, {{name, query<0>()}})) << name;
    EXPECT_FALSE(takes(other, {{name, query<1>()}})) << name;
  }
}

TEST(GpuAwareness, OpenMpiMustHaveCudaSwitchedOn) {
  for (bool is_on : {false, true}) {
    Symbols symbols{{"opal_cuda_support", &is_on}, {"MPIX_Query_cuda_support", query<1>()}};
    EXPECT_EQ(takes(Vendor::nvidia, symbols), is_on);
    symbols["MPIX_Query_cuda_support"] = query<0>();
    symbols["MPIX_Query_rocm_support"] = query<1>();
    EXPECT_FALSE(takes(Vendor::nvidia, symbols));
    EXPECT_TRUE(takes(Vendor::amd, symbols));
  }
}

TEST(GpuAwareness, MpichIsNotAskedInTheWayThatMayAbort) {
  for (const auto& [general, expected] :
       {std::pair{general_query<1>(), true}, {general_query<0>(), false}, {general_query<1, 12>(), false}}) {
    const Symbols symbols{{"MPIX_GPU_query_support", general}, {"MPIX_Query_cuda_support", fatal_query()}};
    EXPECT_EQ(takes(Vendor::nvidia, symbols), expected);
    EXPECT_FALSE(takes(Vendor::amd, symbols));
  }
}

TEST(GpuAwareness, OnlyCrayMpichFollowsItsVariable) {
  const Symbols symbols{{"MPIX_Query_cuda_support", fatal_query()},
                        {"MPIX_Query_hip_support", fatal_query()}};
  for (const std::string value : {"", "0", "1"}) {
    const client::ScopedVariable support("MPICH_GPU_SUPPORT_ENABLED", value);
    for (const Vendor vendor : {Vendor::amd, Vendor::nvidia}) {
      EXPECT_EQ(takes(vendor, symbols, "MPI VERSION    : CRAY MPICH version 8.1.25"), value == "1");
      EXPECT_FALSE(takes(vendor, {}, "MPICH Version: 4.0.2"));
    }
  }
}

}  // namespace
}  // namespace wavefft::test
