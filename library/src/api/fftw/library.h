// What libhipfftw calls in libwavefft. They are built and installed together, so this may change at any time.
#pragma once

#include <array>
#include <cstddef>

namespace wavefft::fftw {

enum class Type { complex, real_forward, real_inverse, real_to_real };

// The second of each is the imaginary plane of a split array.
struct Arrays {
  std::array<void*, 2> in{}, out{};
};

// What a function's name and its arrays say.
struct Call {
  const char* function;
  bool is_double;
  Type type;
  bool is_split;
  Arrays arrays;
};

struct Wishes {
  unsigned flags;
  int sign = -1;
  const void* kinds = nullptr;  // an fftw_r2r_kind for each axis
};

// A layout as the basic and the advanced interface give it.
struct Advanced {
  struct Side {
    const int* embed = nullptr;
    int stride = 1, distance = 0;
  };

  int rank;
  const int* n;
  int howmany = 1;
  Side in = {}, out = {};
};

// And as the guru interface does. Each entry is three of Int: a length and two strides.
template <class Int>
struct Guru {
  struct Dimensions {
    int rank;
    const void* entries;
  };

  Dimensions axes, loops;
};

// A call that fails keeps its message for wavefft_last_error(), under the name `function`. It then returns
// null, 0 or false. The caller frees any text.
class Library {
 public:
  virtual ~Library() = default;

  virtual void* plan(const Call& call, const Wishes& wishes, const Advanced& layout) noexcept = 0;
  virtual void* plan(const Call& call, const Wishes& wishes, const Guru<int>& layout) noexcept = 0;
  virtual void* plan(const Call& call, const Wishes& wishes, const Guru<std::ptrdiff_t>& layout) noexcept = 0;
  virtual bool owns(const void* plan) noexcept = 0;
  virtual void execute(const char* function, void* plan) noexcept = 0;
  virtual void execute(void* plan, const Call& call) noexcept = 0;
  virtual void* copy(const char* function, void* plan) noexcept = 0;
  virtual void destroy(const char* function, void* plan) noexcept = 0;
  virtual char* text_of(const char* function, void* plan) noexcept = 0;
  virtual double operations(const char* function, void* plan) noexcept = 0;
  virtual void clean_up(const char* function) noexcept = 0;

  virtual void* allocate(const char* function, size_t count, size_t bytes_each) noexcept = 0;
  virtual void release(const char* function, void* memory) noexcept = 0;

  virtual char* wisdom(const char* function) noexcept = 0;
  virtual bool save_wisdom(const char* function, const char* path) noexcept = 0;
  virtual bool read_wisdom(const char* function, int (*next)(void*), void* data) noexcept = 0;
  virtual bool load_wisdom(const char* function, const char* path) noexcept = 0;
  virtual void forget_wisdom(const char* function) noexcept = 0;
};

}  // namespace wavefft::fftw

extern "C" [[gnu::visibility("default")]] wavefft::fftw::Library* wavefft_fftw_library() noexcept;
