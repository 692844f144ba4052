#include "support/environment.h"

#include <dlfcn.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <string_view>

namespace wavefft {
namespace {

thread_local std::vector<std::string>* frozen = nullptr;  // such a thread never ends

const char* find_variable(const char* name) noexcept {
  if (frozen == nullptr) return secure_getenv(name);
  const size_t length = std::strlen(name);
  for (const std::string& setting : *frozen) {
    if (std::strncmp(setting.c_str(), name, length) == 0 && setting[length] == '=')
      return &setting[length + 1];
  }
  return nullptr;
}

// Noted at once, since a relative path means nothing after the program has changed its folder.
const std::string* own_folder = nullptr;

[[gnu::constructor]] void find_own_folder() {
  const std::string file = file_of(reinterpret_cast<void*>(&find_own_folder));
  own_folder = new std::string(file.substr(0, file.rfind('/')));
}

}  // namespace

std::string variable(const char* name) {
  const char* const value = find_variable(name);
  return value == nullptr ? "" : value;
}

bool is_verbose() noexcept {
  const char* const value = find_variable("WAVEFFT_VERBOSE");
  return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

std::vector<std::string> all_variables() {
  if (frozen != nullptr) return *frozen;
  std::vector<std::string> all;
  for (char** setting = environ; getauxval(AT_SECURE) == 0 && setting != nullptr && *setting != nullptr;
       ++setting)
    all.emplace_back(*setting);
  return all;
}

void freeze_variables(std::vector<std::string> variables) {
  if (frozen == nullptr) frozen = new std::vector<std::string>;
  *frozen = std::move(variables);
}

std::string library_folder() { return own_folder != nullptr ? *own_folder : ""; }

std::string file_of(void* function) {
  Dl_info module{};
  if (dladdr(function, &module) == 0 || module.dli_fname == nullptr) return "";
  const std::unique_ptr<char, void (*)(void*)> path(realpath(module.dli_fname, nullptr), std::free);
  return path ? path.get() : "";
}

}  // namespace wavefft
