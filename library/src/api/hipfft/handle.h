// What a hipfftHandle points to: settings, and the plan that was last made with them.
#pragma once

#include <atomic>

#include "api/hipfft/local_plan.h"
#include "api/hipfft/spread_plan.h"

struct hipfftHandle_t {
 public:
  static hipfftHandle_t& any(hipfftHandle plan);

  // If this fails, the handle stays as it was. Each work size has an entry for every GPU.
  void plan(const std::function<wavefft::HipfftRequest()>& request, size_t* work_size);
  void estimate(const wavefft::HipfftRequest& request, size_t* work_size) const;
  void get_work_size(size_t* work_size) const;

  // These two are for the next plan. The present one would not do as they say, so it no longer executes.
  void set_scale(double scale);
  void set_spread(wavefft::Spread spread);
  [[nodiscard]] const wavefft::Spread& spread() const { return spread_; }

  // No more than `most` of them are read.
  void lend_work_areas(void* const* areas, size_t most);
  // `type` is a hipfftXtCallbackType.
  void check_callback_type(int type) const;
  void set_callback(int type, wavefft::Callback callback);

  // With no type, it is the plan's.
  void execute(const std::optional<wavefft::HipfftType>& type, void* in, void* out, int direction) const;
  void execute(const std::optional<wavefft::HipfftType>& type, hipLibXtDesc* in, hipLibXtDesc* out,
               int direction) const;
  [[nodiscard]] const wavefft::SpreadPlan& spread_plan() const;

  bool allocates = true;
  std::atomic<wavefft::Stream> stream{nullptr};

 private:
  // Checks an execution, and says whether it is forward.
  [[nodiscard]] bool goes_forward(const std::optional<wavefft::HipfftType>& type, int direction) const;

  double scale_ = 1;
  wavefft::Spread spread_;
  wavefft::ExecutionOptions callbacks_;
  std::array<int, 2> callback_types_{};

  std::optional<wavefft::HipfftType> type_;
  bool is_outdated_ = false;
  // A handle that names one GPU has both.
  std::unique_ptr<wavefft::HipfftLocalPlan> local_;
  std::unique_ptr<wavefft::SpreadPlan> spread_plan_;
};
