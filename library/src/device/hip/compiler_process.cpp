#include "device/hip/compiler_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "cache/disk_cache.h"
#include "cache/store.h"
#include "device/hip/support_files.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/file.h"
#include "support/ranges.h"

// A request and its answer are each a list of records, and end where their side of the socket is shut down.
// The answer is the other process's whole store, or one record that says what failed.

namespace wavefft {
namespace {

void send_all(int socket, std::string_view bytes) {
  for (ssize_t sent = 0; !bytes.empty() && (sent >= 0 || errno == EINTR);) {
    sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent > 0) bytes.remove_prefix(sent);
  }
  shutdown(socket, SHUT_WR);
}

std::string receive_all(int socket) {
  std::string bytes;
  std::array<char, 1 << 14> part{};
  for (ssize_t got = 1; got > 0 || (got < 0 && errno == EINTR);) {
    got = read(socket, part.data(), part.size());
    if (got > 0) bytes.append(part.data(), got);
  }
  return bytes;
}

// It must find the compiler that this process uses, wherever that came from, and none of the program's tools.
std::vector<std::string> variables_for_compiler() {
  std::vector<std::string> variables = all_variables();
  erase_if(variables, [](const std::string& setting) { return setting.rfind("LD_PRELOAD=", 0) == 0; });
  variables.push_back("LD_PRELOAD=" + Compiler::library_file());
  variables.emplace_back("AMD_COMGR_CACHE=0");
  return variables;
}

// In a session of its own, and with none of the program's output, for which a shell or mpirun would wait.
pid_t spawn(std::string program, int socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  for (const int output : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  std::vector<std::string> variables = variables_for_compiler();
  std::vector<char*> pointers = mapped(variables, [](std::string& setting) { return setting.data(); });
  pointers.push_back(nullptr);
  const std::array<char*, 2> arguments{program.data(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawn(&child, program.c_str(), &files, &attributes, arguments.data(), pointers.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  require(error == 0, Fault::failure, "cannot start ", program, ": ", std::generic_category().message(error));
  return child;
}

// The child forks and ends at once. Its own child is ours only if this is the first process of a container.
void reap(pid_t which) {
  while (waitpid(which, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::vector<std::string> values_of(const std::vector<Record>& records, const std::string& key) {
  std::vector<std::string> values;
  for (const Record& record : records) {
    if (record.key == key) values.emplace_back(text_of(record.value));
  }
  return values;
}

std::string answer_to(const std::vector<Record>& request) {
  const Compiler compiler(values_of(request, "target").at(0));
  require(values_of(request, "sources").at(0) == compiler.sources_digest(), Fault::failure,
          "wavefft-compiler is of another release than the library");
  const std::vector<std::string> texts = values_of(request, "kernel");
  // Of the ranks that want the same kernels, one compiles, and the others then find them.
  wait_for_turn_at(mapped(texts, [&](const std::string& text) { return compiler.target() + text; }));
  through_store(values_of(request, "identity"), texts,
                [&](const auto& missing) { return compiler.compile(missing); });
  return serialize_store();
}

}  // namespace

std::function<void()> start_compiling(const Compiler& compiler, const std::vector<std::string>& texts) {
  std::vector<Record> request{{"target", value_of(compiler.target())},
                              {"sources", value_of(compiler.sources_digest())}};
  for (const std::string& identity : compiler.identities())
    request.push_back({"identity", value_of(identity)});
  for (const std::string& text : texts) request.push_back({"kernel", value_of(text)});

  std::array<int, 2> ends{-1, -1};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0, Fault::failure,
          "cannot make a socket for the compiler");
  const auto ours = std::make_shared<File>(ends[0]);
  const pid_t session = spawn(compiler_program(), File(ends[1]).get());
  send_all(ours->get(), encode(request));
  return [ours, session] {
    reap(session);
    const std::string answer = receive_all(ours->get());
    reap(-session);
    require(!answer.empty(), Fault::failure, compiler_program(), " ended with no answer");
    for (const std::string& failure : values_of(decode(answer), "failure")) fail(Fault::failure, failure);
    merge_into_store(answer);
  };
}

void serve_compile_request() {
  std::string answer;
  try {
    answer = answer_to(decode(receive_all(STDIN_FILENO)));
  } catch (const std::exception& error) {
    answer = encode({{"failure", value_of(error.what())}});
  }
  send_all(STDIN_FILENO, answer);
}

}  // namespace wavefft
