// The calls that concern no one plan, and those that are not supported.
#include <future>
#include <thread>

#include "c_client.h"
#include "tests/helpers/expectations.h"
#include "tests/helpers/scoped_variable.h"
#include "wavefft/wavefft.hpp"

namespace wavefft::client {
namespace {

TEST(Library, Version) {
  std::array<char, 30> text{};
  ASSERT_EQ(rocfft_get_version_string(text.data(), text.size()), success);
  EXPECT_STREQ(text.data(), "1.0.32.0");
  EXPECT_EQ(rocfft_get_version_string(text.data(), 9), success);
  EXPECT_TRUE(invalid(rocfft_get_version_string(text.data(), 8), "len is 8"));
  EXPECT_TRUE(refused(rocfft_get_version_string(nullptr, 30), failure, "buf is NULL"));
}

TEST(Library, SetupFailsWithoutADevice) {
  const ScopedVariable backend("WAVEFFT_BACKEND", "abacus");
  EXPECT_TRUE(refused(rocfft_setup(), failure, "abacus"));
  EXPECT_TRUE(refused(plan_from_c(0, 0, 0, 0), failure, "abacus"));
  EXPECT_EQ(rocfft_cleanup(), success);
}

TEST(Library, UnknownEnumerators) {
  EXPECT_EQ(plan_from_c(0, 0, 0, 0), success);
  EXPECT_TRUE(invalid(plan_from_c(2, 0, 0, 0), "placement is 2"));
  EXPECT_TRUE(invalid(plan_from_c(0, -1, 0, 0), "transform_type is -1"));
  EXPECT_TRUE(invalid(plan_from_c(0, 0, 3, 0), "precision is 3"));
  EXPECT_TRUE(refused(plan_from_c(0, 0, 0, 99), rocfft_status_invalid_array_type, "in_array_type is 99"));
  EXPECT_TRUE(refused(plan_from_c(0, 0, 0, 2), rocfft_status_invalid_array_type, "in_array_type is real"));

  EXPECT_EQ(transpose_plan_from_c(1, 0, 0), rocfft_transpose_status_success);
  EXPECT_TRUE(refused(transpose_plan_from_c(2, 0, 0), rocfft_transpose_status_failure, "placement is 2"));
  EXPECT_TRUE(refused(transpose_plan_from_c(1, 7, 0), rocfft_transpose_status_failure, "array_type is 7"));
  EXPECT_TRUE(refused(transpose_plan_from_c(1, 0, 2), rocfft_transpose_status_failure, "precision is 2"));
}

TEST(Library, EveryDestroyAcceptsNull) {
  EXPECT_EQ(rocfft_plan_destroy(nullptr), success);
  EXPECT_EQ(rocfft_plan_description_destroy(nullptr), success);
  EXPECT_EQ(rocfft_execution_info_destroy(nullptr), success);
  EXPECT_EQ(rocfft_field_destroy(nullptr), success);
  EXPECT_EQ(rocfft_brick_destroy(nullptr), success);
  EXPECT_EQ(rocfft_cache_buffer_free(nullptr), success);
  EXPECT_EQ(wavefft_free(nullptr), success);
  EXPECT_EQ(rocfft_transpose_plan_destroy(nullptr), rocfft_transpose_status_success);
}

TEST(Library, EachThreadKeepsItsOwnLastError) {
  rocfft_plan_get_print(nullptr);
  std::thread([] {
    EXPECT_STREQ(wavefft_last_error(), "");
    rocfft_execution_info_create(nullptr);
    EXPECT_STREQ(wavefft_last_error(), "rocfft_execution_info_create: info is NULL");
  }).join();
  EXPECT_EQ(rocfft_plan_destroy(nullptr), success);
  EXPECT_STREQ(wavefft_last_error(), "rocfft_plan_get_print: plan is NULL");
}

TEST(Library, MemoryHelpers) {
  void* memory = &memory;
  EXPECT_EQ(wavefft_malloc(&memory, 0), success);
  EXPECT_EQ(memory, nullptr);
  memory = &memory;
  EXPECT_EQ(wavefft_malloc(&memory, SIZE_MAX / 2), failure);
  EXPECT_EQ(memory, nullptr);
  EXPECT_TRUE(invalid(wavefft_malloc(nullptr, 1), "buffer is NULL"));
  EXPECT_TRUE(invalid(wavefft_memcpy(nullptr, &memory, 1), "destination is NULL"));
  EXPECT_TRUE(invalid(wavefft_memcpy(&memory, nullptr, 1), "source is NULL"));
  EXPECT_EQ(wavefft_memcpy(nullptr, nullptr, 0), success);
  EXPECT_TRUE(invalid(wavefft_get_backend_name(nullptr), "name is NULL"));
  EXPECT_TRUE(invalid(wavefft_get_device_name(nullptr), "name is NULL"));
}

TEST(Cache, BadArguments) {
  size_t bytes = 1;
  void* buffer = &bytes;
  EXPECT_TRUE(refused(rocfft_cache_deserialize(buffer, bytes), failure, "rocfft_setup"));
  EXPECT_TRUE(invalid(rocfft_cache_deserialize(buffer, 0), "buffer_len_bytes is 0"));
  EXPECT_TRUE(invalid(rocfft_cache_deserialize(nullptr, 1), "buffer is NULL"));
  EXPECT_TRUE(invalid(rocfft_cache_serialize(nullptr, &bytes), "buffer is NULL"));
  EXPECT_TRUE(refused(rocfft_cache_serialize(&buffer, &bytes), failure, "rocfft_setup"));
  EXPECT_EQ(buffer, nullptr);
  EXPECT_EQ(bytes, 0U);
}

TEST(Unsupported, SpirvCallbacks) {
  rocfft_plan_description description = nullptr;
  ASSERT_EQ(rocfft_plan_description_create(&description), success);
  for (const auto set :
       {rocfft_plan_description_set_load_callback, rocfft_plan_description_set_store_callback}) {
    EXPECT_TRUE(refused(set(description, "_load2", "code", 4, 0), failure, "SPIR-V"));
    EXPECT_TRUE(invalid(set(description, "2load", "code", 4, 0), "2load"));
    EXPECT_TRUE(invalid(set(description, "load", "code", 4, 16), "shared_mem_bytes is 16"));
    EXPECT_TRUE(invalid(set(nullptr, "load", "code", 4, 0), "description is NULL"));
    EXPECT_EQ(set(description, nullptr, nullptr, 0, 0), success);
  }
  rocfft_plan_description_destroy(description);

  const execution_info info;
  void* data = nullptr;
  for (const auto set :
       {rocfft_execution_info_set_load_callback_data, rocfft_execution_info_set_store_callback_data}) {
    EXPECT_TRUE(refused(set(info.get(), &data, 1), failure, "SPIR-V"));
    EXPECT_TRUE(invalid(set(nullptr, &data, 1), "info is NULL"));
    EXPECT_EQ(set(info.get(), nullptr, 0), success);
  }
}

TEST(SelectedDevice, MayBeTheHostOnAnyMachine) {
  const auto backend = [] {
    const char* name = nullptr;
    require_success(wavefft_get_backend_name(&name));
    return std::string(name);
  };
  const std::string usual = backend();
  require_success(wavefft_select_device(wavefft_device_host));
  EXPECT_TRUE(refused(wavefft_select_device(-3), failure, "there is no device -3"));
  EXPECT_EQ(backend(), "host");
  EXPECT_EQ(std::async(std::launch::async, backend).get(), usual);
  const plan planned(problem(wavefft_kind_complex_forward, rocfft_precision_single, rocfft_placement_inplace)
                         .add_axis(2, 1, 1));
  for (const int device : {0, int{wavefft_device_current}}) {
    require_success(wavefft_select_device(device));
    EXPECT_EQ(backend(), usual);
  }
  std::vector<float> values{1, 0, 2, 0};
  planned.execute(values.data());
  EXPECT_EQ(values, (std::vector<float>{3, 0, -1, 0}));
}

}  // namespace
}  // namespace wavefft::client
