#include "api/hipfft/calls.h"

using namespace wavefft;

namespace {

// A callback type's three bits mean double, real and store.
bool is_store(int callback_type) { return (callback_type & 4) != 0; }

void require_fit(int bits, const HipfftType& type) {
  const Precision precision = (bits & 1) != 0 ? Precision::f64 : Precision::f32;
  const Storage storage = (bits & 2) != 0 ? Storage::real : Storage::interleaved;
  require(precision == type.precision && storage == (is_store(bits) ? type.out : type.in), Fault::argument,
          "cbtype is ", bits, ", which is not the type of the plan's ", side_name(!is_store(bits)));
}

template <class Body>
void as_execution(const Body& body) {
  try {
    body();
  } catch (const Error& error) {
    if (error.fault() != Fault::failure) throw;
    throw Error(Fault::execution, error.what());
  }
}

}  // namespace

template <>
hipfftResult wavefft::status_of(Fault fault) {
  switch (fault) {
    case Fault::argument:
    case Fault::work_buffer: return HIPFFT_INVALID_VALUE;
    case Fault::dimensions: return HIPFFT_INVALID_SIZE;
    case Fault::array_type:
    case Fault::strides:
    case Fault::distance:
    case Fault::offset: return HIPFFT_PARSE_ERROR;
    case Fault::unsupported: return HIPFFT_NOT_IMPLEMENTED;
    case Fault::memory: return HIPFFT_ALLOC_FAILED;
    case Fault::handle: return HIPFFT_INVALID_PLAN;
    case Fault::execution: return HIPFFT_EXEC_FAILED;
    default: return HIPFFT_INTERNAL_ERROR;
  }
}

hipfftHandle_t& hipfftHandle_t::any(hipfftHandle plan) { return *not_null(plan, "plan", Fault::handle); }

void hipfftHandle_t::plan(const std::function<HipfftRequest()>& request, size_t* work_size) {
  const auto checked = [&] {
    HipfftRequest given = request();
    if (callbacks_.load.function != nullptr) require_fit(callback_types_[0], given.type);
    if (callbacks_.store.function != nullptr) require_fit(callback_types_[1], given.type);
    return given;
  };
  require(!spread_.boxes || spread_.has_ranks(), Fault::argument,
          "hipfftXtSetDistribution needs a communicator");
  std::unique_ptr<SpreadPlan> spread;
  if (spread_.has_ranks() || !spread_.gpus.empty())
    spread = std::make_unique<SpreadPlan>(checked, scale_, spread_, allocates);
  const HipfftRequest given = checked();
  std::unique_ptr<HipfftLocalPlan> local;
  if (!spread_.has_ranks() && spread_.gpus.size() <= 1) {
    local = std::make_unique<HipfftLocalPlan>(given, scale_, spread_.first_device(), allocates);
    local->set_callbacks(callbacks_);
  }
  type_ = given.type;
  is_outdated_ = false;
  local_ = std::move(local);
  spread_plan_ = std::move(spread);
  get_work_size(work_size);
}

void hipfftHandle_t::estimate(const HipfftRequest& request, size_t* work_size) const {
  std::vector<size_t> bytes(std::max<size_t>(1, spread_.gpus.size()));
  if (!spread_.gpus.empty() && !spread_.has_ranks())
    bytes = SpreadPlan([&] { return request; }, scale_, spread_, /*allocates=*/false).work_bytes();
  if (bytes.size() == 1)
    bytes[0] = std::max(bytes[0], HipfftLocalPlan::work_bytes_of(request, spread_.first_device()));
  if (work_size != nullptr) std::copy(bytes.begin(), bytes.end(), work_size);
}

void hipfftHandle_t::get_work_size(size_t* work_size) const {
  std::vector<size_t> bytes = spread_plan_ ? spread_plan_->work_bytes() : std::vector<size_t>{0};
  if (local_) bytes[0] = std::max(bytes[0], local_->work_bytes());
  if (work_size != nullptr) std::copy(bytes.begin(), bytes.end(), work_size);
}

void hipfftHandle_t::set_scale(double scale) {
  is_outdated_ |= scale != scale_;
  scale_ = scale;
}

void hipfftHandle_t::set_spread(Spread spread) {
  spread_ = std::move(spread);
  is_outdated_ = true;
}

void hipfftHandle_t::lend_work_areas(void* const* areas, size_t most) {
  if (spread_plan_) spread_plan_->lend_work_areas(areas, most);
  if (local_) local_->lend_work_area(areas[0]);
}

void hipfftHandle_t::check_callback_type(int type) const {
  require(type >= 0 && type < HIPFFT_CB_UNDEFINED, Fault::argument, "cbtype is ", type,
          ", but must be from 0 to 7");
  if (type_) require_fit(type, *type_);
}

void hipfftHandle_t::set_callback(int type, Callback callback) {
  check_callback_type(type);
  require(callback.function == nullptr || local_ || !spread_plan_, Fault::unsupported,
          "callbacks cannot be used with several GPUs or ranks");
  ExecutionOptions changed = callbacks_;
  (is_store(type) ? changed.store : changed.load) = callback;
  if (local_) local_->set_callbacks(changed);
  callbacks_ = changed;
  callback_types_.at(is_store(type) ? 1 : 0) = type;
}

bool hipfftHandle_t::goes_forward(const std::optional<HipfftType>& type, int direction) const {
  require(type_.has_value(), Fault::handle, "the handle has no plan yet");
  require(!is_outdated_, Fault::handle,
          "the scale, the GPUs or the ranks were set after planning; plan again");
  require(type.value_or(*type_) == *type_, Fault::handle,
          "the handle was planned for another kind or precision");
  if (type_->is_real()) return type_->in == Storage::real;
  require(direction == HIPFFT_FORWARD || direction == HIPFFT_BACKWARD, Fault::argument, "direction is ",
          direction, ", but must be -1 or 1");
  return direction == HIPFFT_FORWARD;
}

void hipfftHandle_t::execute(const std::optional<HipfftType>& type, void* in, void* out,
                             int direction) const {
  as_execution([&] {
    if (spread_plan_ && !local_)
      return spread_plan_->execute([&] { return goes_forward(type, direction); }, in, out, stream,
                                   callbacks_);
    const bool forward = goes_forward(type, direction);
    local_->execute(forward, not_null(in, "the input"), not_null(out, "the output"), stream);
  });
}

void hipfftHandle_t::execute(const std::optional<HipfftType>& type, hipLibXtDesc* in, hipLibXtDesc* out,
                             int direction) const {
  as_execution([&] {
    spread_plan().execute([&] { return goes_forward(type, direction); }, in, out, stream, callbacks_);
  });
}

const SpreadPlan& hipfftHandle_t::spread_plan() const {
  require(spread_plan_ != nullptr, Fault::handle,
          "the handle has no plan that was made after hipfftXtSetGPUs or hipfftMpAttachComm");
  return *spread_plan_;
}
