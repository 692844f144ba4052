// One execution of a rank program at a time, with all that it needs to itself.
#pragma once

#include <exception>

#include "distributed/execution/brick_buffers.h"
#include "distributed/execution/prepared.h"
#include "distributed/mpi/communicator.h"

namespace wavefft::distributed {

class Execution {
 public:
  Execution(const Distribution& own, const Prepared& prepared, Communicator& ranks);

  // For a plan in one process. It waits only to read the timers or the energies, and throws its failure.
  void enqueue(const Call& call);

  // For a plan over ranks. It is collective, but does not wait. If `aside`, the work goes on streams of its
  // own, after what the caller's have now. Nothing is done unless `check` and the call pass on every rank.
  void start(const Call& call, bool aside, const std::function<void()>& check);
  // Does what can be done, and returns whether all is. After a local failure it still sends and receives, so
  // that no other rank hangs. It throws only MPI's errors.
  bool advance(bool may_wait);
  // Collective, once all is done. It throws any rank's failure.
  void finish();

  [[nodiscard]] bool is_lent(const void* work) const;

 private:
  struct Context {
    const Workspace* workspace = nullptr;
    Device* device = nullptr;
    Stream stream = nullptr;
    char* work = nullptr;
    std::shared_ptr<void> own_work, own_stream, copy_stream;
    std::unique_ptr<Event> reached, copied;  // on `stream` and on `copy_stream`
  };
  using Contexts = std::map<int, Context>;

  void take(const Call& call);
  void enqueue_with_work(Contexts::iterator next);

  bool perform(const Action& action, bool may_wait);
  bool has_no_messages();
  void compute_beside_messages(const std::vector<LocalStep>& steps);
  void compute(const std::vector<LocalStep>& steps);
  void enqueue(const LocalStep& step);
  void depart(const Piece& piece);
  bool has_reached(bool may_wait);
  void post(const Piece& piece, size_t batch);
  void follow_copies();
  [[nodiscard]] char* pointer(const Address& address, int plane = 0) const;

  template <class Function>
  void attempt(const Function& function);
  template <class Function>
  void on_each_device(const Function& function);
  template <class Function>
  void timed(Activity activity, const Function& function);

  const Distribution& own_;
  const Prepared& prepared_;
  Communicator& ranks_;
  std::unique_ptr<Mailbox> mailbox_;
  BrickBuffers buffers_;
  Contexts contexts_;
  std::array<std::shared_ptr<void>, all_areas> pinned_;
  std::vector<double> energies_;

  Timers timers_{};
  std::array<double, activities> seconds_{};
  enum class Stage { opening, running, ending, done } stage_ = Stage::done;
  size_t next_action_ = 0;
  std::exception_ptr failure_;
};

}  // namespace wavefft::distributed
