#include "device/hip/support_files.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "cache/records.h"
#include "support/digest.h"
#include "support/environment.h"
#include "support/error.h"

namespace wavefft {
namespace {

constexpr std::string_view folder_name = "wavefft-support";

// That program is itself in the folder.
std::filesystem::path support_folder() {
  const std::filesystem::path own = library_folder();
  return own.empty() ? "/nonexistent" : own.filename() == folder_name ? own : own / folder_name;
}

std::filesystem::path path_of(const std::string& architecture, const std::string& template_id) {
  return support_folder() / architecture / (digest_text(template_id) + ".wavefft");
}

std::string key_of(const std::string& architecture, const std::string& sources,
                   const std::string& template_id) {
  return concat("general 1\n", architecture, ' ', sources, '\n', template_id);
}

}  // namespace

std::string compiler_program() {
  const std::string path = support_folder() / "wavefft-compiler";
  return access(path.c_str(), X_OK) == 0 ? path : "";
}

// The first record's value is the symbol, and the second's is the code.
std::optional<CompiledKernel> shipped_kernel(const std::string& architecture, const std::string& sources,
                                             const std::string& template_id) {
  const std::ifstream file(path_of(architecture, template_id), std::ios::binary);
  std::ostringstream bytes;
  if (!file || !(bytes << file.rdbuf())) return std::nullopt;
  try {
    const std::vector<Record> records = decode(bytes.str());
    if (records.size() != 2 || records[0].key != key_of(architecture, sources, template_id))
      return std::nullopt;
    return CompiledKernel{records[1].value, std::string(text_of(records[0].value))};
  } catch (const Error&) {
    return std::nullopt;
  }
}

void ship_kernel(const std::string& architecture, const std::string& sources, const std::string& template_id,
                 const CompiledKernel& kernel) {
  const std::filesystem::path path = path_of(architecture, template_id);
  std::filesystem::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file << encode(
      {{key_of(architecture, sources, template_id), value_of(kernel.symbol)}, {"code", kernel.code}});
  require(static_cast<bool>(file.flush()), Fault::failure, "cannot write ", path);
}

}  // namespace wavefft
