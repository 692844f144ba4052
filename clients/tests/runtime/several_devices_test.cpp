// What a caller lends to executions is kept for each device, as in rocFFT 1.0.38 and later.
#include <set>

#include "cases/checker/check.h"
#include "device/host/host_device.h"
#include "tests/helpers/field_calls.h"

namespace wavefft::test {
namespace {

using namespace client;

// The host, as one of several GPUs. A stream is the number of its device, from 1.
class NumberedDevice final : public HostDevice {
 public:
  explicit NumberedDevice(int ordinal) : HostDevice(*known_traits("host")), ordinal_(ordinal) {}

  [[nodiscard]] int ordinal() const override { return ordinal_; }
  int ordinal_of_stream(Stream stream) override {
    return stream == nullptr ? ordinal_ : static_cast<int>(reinterpret_cast<intptr_t>(stream)) - 1;
  }
  Queue queue(Stream stream) override {
    streams.insert(stream);
    return HostDevice::queue(stream);
  }

  std::set<Stream> streams;  // that executions have used

 private:
  int ordinal_;
};

class SeveralDevices : public testing::Test {
 protected:
  ~SeveralDevices() override { override_device(nullptr); }

  static Stream stream_of(int ordinal) { return reinterpret_cast<Stream>(intptr_t{ordinal} + 1); }
  void use(int ordinal) { override_device(&devices.at(ordinal)); }

  // The loop that rocFFT's manual asks for.
  void lend_to_each_device(rocfft_plan plan) {
    for (int ordinal = 0; ordinal < 2; ++ordinal) {
      use(ordinal);
      size_t bytes = 0;
      require_success(rocfft_plan_get_work_buffer_size(plan, &bytes));
      work.at(ordinal).assign(bytes, input_filler);
      require_success(rocfft_execution_info_set_work_buffer(info.get(), work.at(ordinal).data(), bytes));
      require_success(rocfft_execution_info_set_stream(info.get(), stream_of(ordinal)));
    }
  }

  [[nodiscard]] bool was_used(int ordinal) const {
    return work.at(ordinal) != Bytes(work.at(ordinal).size(), input_filler);
  }

  std::array<NumberedDevice, 2> devices{NumberedDevice(0), NumberedDevice(1)};
  std::array<Bytes, 2> work;
  execution_info info;
};

TEST_F(SeveralDevices, APlanTakesTheWorkBufferAndTheStreamOfItsOwn) {
  use(0);
  const Case problem = parse_case("c2c f32 ip 40009");
  const PlanHandle plan(problem);
  lend_to_each_device(plan.fft());
  Bytes data(problem.buffer_bytes(input));
  devices[0].streams.clear();  // of the one on which the plan's tables were made
  plan.execute({data.data()}, {}, info.get());
  EXPECT_TRUE(was_used(0));
  EXPECT_FALSE(was_used(1));
  EXPECT_EQ(devices[0].streams, std::set{stream_of(0)});
}

TEST_F(SeveralDevices, AStreamMayBeSetAndClearedWhileAnotherDeviceIsCurrent) {
  use(1);
  const PlanHandle plan(parse_case("c2c f32 ip 4"));
  use(0);
  std::array<float, 8> data{};
  for (Stream stream : {stream_of(1), Stream{}}) {
    devices[1].streams.clear();
    require_success(rocfft_execution_info_set_stream(info.get(), stream));
    plan.execute({data.data()}, {}, info.get());
    EXPECT_EQ(devices[1].streams, std::set{stream});
  }
}

TEST_F(SeveralDevices, FieldsTakeThoseOfEveryDevice) {
  use(0);
  FieldCase test = even_case("c2c f32 op 16x40", 2, 1, 2);
  for (Field& field : test.fields) std::swap(field[1].rank, field[1].device);
  const client::FftPlan plan = plan_fields(test);
  lend_to_each_device(plan.get());
  FieldTrial trial(test);
  require_success(execute_fields(plan, trial, info.get()));
  EXPECT_NO_THROW(trial.verify());
  EXPECT_TRUE(was_used(0) && was_used(1));
  EXPECT_EQ(devices[0].streams, (std::set{stream_of(0), stream_of(1)}));
}

}  // namespace
}  // namespace wavefft::test
