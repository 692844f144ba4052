#include "api/fftw/library.h"

#include "api/common/log.h"
#include "api/fftw/host_memory.h"
#include "api/fftw/plan.h"
#include "api/fftw/wisdom.h"
#include "support/lifetime.h"

namespace wavefft::fftw {
namespace {

// FFTW's own plans start with an address, which is never this.
constexpr uint64_t own_mark = 0xFF7A'FF7A'FF7A'FF7A;

struct Handle {
  uint64_t mark;
  std::shared_ptr<const Plan> plan;
};

// What the body returns or, if it fails, a value of zero.
template <class Arguments, class Body>
auto result_of(const char* function, const Arguments& arguments, const Body& body) noexcept {
  open_logs_for_good();
  decltype(body()) result{};
  traced(function, arguments, [&] { result = body(); });
  return result;
}

template <class Arguments, class Body>
bool succeeds(const char* function, const Arguments& arguments, const Body& body) noexcept {
  return result_of(function, arguments, [&] { return body(), true; });
}

char* for_the_caller(const std::string& text) {
  char* const copy = strdup(text.c_str());
  require(copy != nullptr, Fault::memory, "cannot allocate ", text.size(), " bytes of host memory");
  return copy;
}

class Functions final : public Library {
 public:
  void* plan(const Call& call, const Wishes& wishes, const Advanced& layout) noexcept override {
    return planned(call, wishes, layout);
  }
  void* plan(const Call& call, const Wishes& wishes, const Guru<int>& layout) noexcept override {
    return planned(call, wishes, layout);
  }
  void* plan(const Call& call, const Wishes& wishes, const Guru<std::ptrdiff_t>& layout) noexcept override {
    return planned(call, wishes, layout);
  }

  bool owns(const void* plan) noexcept override { return std::memcmp(plan, &own_mark, sizeof own_mark) == 0; }

  void execute(const char* function, void* plan) noexcept override {
    succeeds(function, std::tie("plan", plan), [&] { checked(plan).plan->execute(); });
  }

  void execute(void* plan, const Call& call) noexcept override {
    succeeds(call.function, std::tie("plan", plan, "in", call.arrays.in[0], "out", call.arrays.out[0]),
             [&] { checked(plan).plan->execute(call); });
  }

  void* copy(const char* function, void* plan) noexcept override {
    return result_of(function, std::tie("plan", plan),
                     [&] { return std::make_unique<Handle>(checked(plan)).release(); });
  }

  void destroy(const char* function, void* plan) noexcept override {
    succeeds(function, std::tie("plan", plan), [&] { delete (plan != nullptr ? &checked(plan) : nullptr); });
  }

  char* text_of(const char* function, void* plan) noexcept override {
    return result_of(function, std::tie("plan", plan),
                     [&] { return for_the_caller(checked(plan).plan->text()); });
  }

  double operations(const char* function, void* plan) noexcept override {
    return result_of(function, std::tie("plan", plan), [&] { return checked(plan).plan->operations(); });
  }

  void clean_up(const char* function) noexcept override {
    succeeds(function, std::tie(), Staging::release_all);
  }

  void* allocate(const char* function, size_t count, size_t bytes_each) noexcept override {
    return result_of(function, std::tie("count", count),
                     [&] { return allocate_on_host(saturated_product(count, bytes_each)); });
  }

  void release(const char* function, void* memory) noexcept override {
    succeeds(function, std::tie("memory", memory), [&] { release_on_host(memory); });
  }

  char* wisdom(const char* function) noexcept override {
    return result_of(function, std::tie(), [] { return for_the_caller(wisdom_text()); });
  }

  bool save_wisdom(const char* function, const char* path) noexcept override {
    return succeeds(function, std::tie(), [&] { fftw::save_wisdom(not_null(path, "the file's name")); });
  }

  bool read_wisdom(const char* function, int (*next)(void*), void* data) noexcept override {
    return succeeds(function, std::tie(),
                    [&] { fftw::read_wisdom([&] { return not_null(next, "read_char")(data); }); });
  }

  bool load_wisdom(const char* function, const char* path) noexcept override {
    return succeeds(function, std::tie(), [&] { fftw::load_wisdom(not_null(path, "the file's name")); });
  }

  void forget_wisdom(const char* function) noexcept override {
    succeeds(function, std::tie(), fftw::forget_wisdom);
  }

 private:
  template <class Layout>
  static Handle* planned(const Call& call, const Wishes& wishes, const Layout& layout) {
    const auto arguments = std::tie("layout", layout, "in", call.arrays.in[0], "out", call.arrays.out[0],
                                    "sign", wishes.sign, "flags", wishes.flags);
    return result_of(call.function, arguments, [&] {
      return new Handle{own_mark,
                        std::make_shared<Plan>(call, request_of(call, wishes, layout), wishes.flags)};
    });
  }

  const Handle& checked(void* plan) {
    require(owns(not_null(plan, "plan")), Fault::handle, "the plan was not made by this library");
    return *static_cast<Handle*>(plan);
  }
};

}  // namespace
}  // namespace wavefft::fftw

wavefft::fftw::Library* wavefft_fftw_library() noexcept {
  return &wavefft::everlasting<wavefft::fftw::Functions>();
}
