#include "native_kernels.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <map>
#include <mutex>
#include <set>

#include "device/device.h"
#include "support/error.h"
#include "support/thread_pool.h"
#include "tests/helpers/files.h"

namespace wavefft::test {
namespace {

const ThreadBody* compile_library(const std::vector<std::string>& texts) {
  const client::TemporaryFolder folder;
  const std::string source = folder.path() + "/kernels.cpp", library = folder.path() + "/kernels.so";
  std::ofstream text(source);
  text << "#include \"prelude.h\"\n#include \"kernels/entry.h\"\n"
       << source_in(texts.front()) << '\n'
       << "[[gnu::visibility(\"default\")]] void (*bodies[])(const void*) = {\n";
  for (const std::string& id : texts) {
    text << "[](const void* arguments) { simulated_call(&" << template_id_in(id) << ", arguments); },\n";
  }
  text << "};" << std::endl;

  const std::string command =
      concat(std::quoted(SIMULATOR_COMPILER), " " SIMULATOR_FLAGS " -I", std::quoted(SIMULATOR_DIR), " -I",
             std::quoted(LIBRARY_SOURCE_DIR), " ", std::quoted(source), " -o ", std::quoted(library));
  require(std::system(command.c_str()) == 0, Fault::failure, "this command failed: ", command);
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) fail(Fault::failure, "cannot load the simulated kernels: ", dlerror());
  return static_cast<const ThreadBody*>(dlsym(handle, "bodies"));
}

}  // namespace

std::vector<ThreadBody> native_kernels(const std::vector<std::string>& texts) {
  static std::mutex mutex;
  static std::map<std::string, ThreadBody> known;
  const std::lock_guard lock(mutex);

  std::map<std::string, std::set<std::string>> missing;  // by their callbacks' source
  for (const std::string& id : texts) {
    if (known.count(id) == 0) missing[source_in(id)].insert(id);
  }
  constexpr size_t most_in_a_library = 12;
  std::vector<std::vector<std::string>> libraries;
  for (const auto& [source, ids] : missing) {
    const size_t first = libraries.size(),
                 for_each_processor = std::min<size_t>(ids.size(), usable_processors());
    const size_t count =
        std::max(for_each_processor, (ids.size() + most_in_a_library - 1) / most_in_a_library);
    libraries.resize(first + count);
    size_t dealt = 0;
    for (const std::string& id : ids) libraries[first + dealt++ % count].push_back(id);
  }

  std::vector<const ThreadBody*> compiled(libraries.size());
  for_each_on_threads(libraries.size(), [&](size_t i) { compiled[i] = compile_library(libraries[i]); });
  for (size_t i = 0; i < libraries.size(); ++i) {
    for (size_t k = 0; k < libraries[i].size(); ++k) known[libraries[i][k]] = compiled[i][k];
  }

  return mapped(texts, [](const std::string& id) { return known.at(id); });
}

}  // namespace wavefft::test
