#include "device/hip/compiler.h"

#include <dlfcn.h>

#include <algorithm>
#include <iomanip>
#include <set>

#include "device/device.h"
#include "device/hip/calls.h"
#include "device/hip/support_files.h"
#include "support/digest.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/ranges.h"
#include "support/thread_pool.h"

namespace wavefft {
namespace {

void check(hiprtcResult result, const char* action) {
  if (result != HIPRTC_SUCCESS) fail(Fault::failure, "cannot ", action, ": ", hiprtcGetErrorString(result));
}

// kernels/platform/packed.h does all packing and all fusing.
std::vector<std::string> options_for(const std::string& target) {
#if defined(WAVEFFT_GPU_AMD)
  // The option changed its name at about the time that hipRTC gained a linker. hiprtcVersion does not tell.
  static const bool has_linker = dlsym(RTLD_DEFAULT, "hiprtcLinkCreate") != nullptr;
  return {(has_linker ? "--offload-arch=" : "--gpu-architecture=") + target, "-std=c++17", "-O3",
          "-fno-slp-vectorize", "-ffp-contract=off"};
#else
  std::vector<std::string> options{"--gpu-architecture=" + target, "-std=c++17", "-default-device",
                                   "-minimal", "--fmad=false"};
  // From 12.9, NVRTC would keep a cache of its own in the home folder.
  int major = 0, minor = 0;
  check(hiprtcVersion(&major, &minor), "ask the compiler's version");
  if (std::pair{major, minor} >= std::pair{12, 9}) options.emplace_back("-no-cache");
  return options;
#endif
}

// hiprtcVersion is too coarse, but the name of the library's file has all the digits.
std::string compiler_version() {
  int major = 0, minor = 0;
  check(hiprtcVersion(&major, &minor), "ask the compiler's version");
  const std::string file = Compiler::library_file();
  return concat(major, '.', minor, ' ', file.substr(file.rfind('/') + 1));
}

// All that decides the code, but for the source and our own options.
std::string compiler_identity() {
  std::string identity = compiler_version();
#if defined(WAVEFFT_GPU_AMD)
  // Python wheels leave the file's name unversioned. An old runtime does not answer without a GPU.
  int runtime = 0;
  identity += concat(" runtime ", succeeded(hipRuntimeGetVersion(&runtime)) ? runtime : HIP_VERSION);
  for (const char* name : {"HIPRTC_COMPILE_OPTIONS_APPEND", "GPU_ENABLE_WGP_MODE"})
    identity += concat(' ', name, '=', std::quoted(variable(name)));
#endif
  return identity;
}

const char* c_text(const std::string& text) { return text.c_str(); }

std::shared_ptr<std::remove_pointer_t<hiprtcProgram>> new_program(const std::vector<KernelHeader>& headers,
                                                                  const std::string& source) {
  const std::string text = "#include \"kernels/entry.h\"\n" + source;
  hiprtcProgram program{};
  check(hiprtcCreateProgram(&program, text.c_str(), "wavefft_kernels.cu", static_cast<int>(headers.size()),
                            mapped(headers, &KernelHeader::text).data(),
                            mapped(headers, &KernelHeader::name).data()),
        "start the kernel compiler");
  return {program, [](hiprtcProgram done) { hiprtcDestroyProgram(&done); }};
}

std::string log_of(hiprtcProgram program) {
  size_t size = 0;
  if (hiprtcGetProgramLogSize(program, &size) != HIPRTC_SUCCESS) return {};
  std::vector<char> text(size + 1);
  return hiprtcGetProgramLog(program, text.data()) == HIPRTC_SUCCESS ? text.data() : "";
}

std::vector<char> code_of(hiprtcProgram program) {
  size_t size = 0;
  check(hiprtcGetCodeSize(program, &size), "read the compiled code");
  std::vector<char> bytes(size);
  check(hiprtcGetCode(program, bytes.data()), "read the compiled code");
  return bytes;
}

}  // namespace

Compiler::Compiler(std::string target, std::vector<KernelHeader> headers)
    : target_(std::move(target)), headers_(std::move(headers)) {
  std::string sources;
  for (const KernelHeader& header : headers_) sources.append(header.name).append(header.text);
  sources_digest_ = digest_text(sources);
}

std::string Compiler::library_file() { return file_of(reinterpret_cast<void*>(&hiprtcCompileProgram)); }

std::vector<CompiledKernel> Compiler::compile(const std::vector<std::string>& texts) const {
  if (texts.empty()) return {};
#if defined(WAVEFFT_GPU_AMD)
  // hipRTC has a high cost for each program, and gains nothing from threads.
  return compile_program(texts);
#else
  std::vector<CompiledKernel> kernels(texts.size());
  for_each_on_threads(kernels.size(), [&](size_t i) { kernels[i] = compile_program({texts[i]}).front(); });
  return kernels;
#endif
}

const std::vector<std::string>& Compiler::identities() const {
  std::call_once(identified_, [this] {
    const std::string common = compiler_identity() + ' ' + sources_digest_;
    // Code for an architecture with no features named runs on every GPU of it.
    for (const std::string& target : {target_, target_.substr(0, target_.find(':'))}) {
      std::string identity = common;
      for (const std::string& option : options_for(target)) identity += ' ' + option;
      if (identities_.empty() || identities_[0] != identity) identities_.push_back(identity);
    }
  });
  return identities_;
}

std::optional<CompiledKernel> Compiler::stored(const std::string& text) const {
  auto shipped = shipped_kernel(target_.substr(0, target_.find(':')), sources_digest_, text);
  return shipped ? shipped : kernel_in_store(identities(), text);
}

std::vector<CompiledKernel> Compiler::stored_or_compiled(const std::vector<std::string>& texts) const {
  const auto found = mapped(texts, [&](const std::string& text) { return stored(text); });
  std::vector<std::string> missing;
  for (size_t i = 0; i < texts.size(); ++i) {
    if (!found[i]) missing.push_back(texts[i]);
  }
  const std::vector<CompiledKernel> compiled = through_store(
      identities(), missing, [this](const std::vector<std::string>& ids) { return compile(ids); });
  auto next = compiled.begin();
  return mapped(found, [&](const auto& kernel) { return kernel ? *kernel : *next++; });
}

std::vector<CompiledKernel> Compiler::compile_program(const std::vector<std::string>& texts) const {
  std::string source;
  for (const std::string& text : texts) source = std::max(source, source_in(text));
  const auto program = new_program(headers_, source);
  const std::vector<std::string> ids = mapped(texts, template_id_in), options = options_for(target_);
  // hipRTC fails on a name that is given twice.
  for (const std::string& id : std::set(ids.begin(), ids.end()))
    check(hiprtcAddNameExpression(program.get(), id.c_str()), "name a kernel");
  const hiprtcResult result =
      hiprtcCompileProgram(program.get(), static_cast<int>(options.size()), mapped(options, c_text).data());
  if (result != HIPRTC_SUCCESS) {
    require(source.empty(), Fault::argument, "the callbacks' source does not compile for ", target_, ":\n",
            log_of(program.get()));
    fail(Fault::failure, "cannot compile ", texts.front(), texts.size() > 1 ? " and others" : "", " for ",
         target_, ": ", hiprtcGetErrorString(result), "\n", log_of(program.get()));
  }
  const auto code = std::make_shared<const std::vector<char>>(code_of(program.get()));
  return mapped(ids, [&](const std::string& id) {
    const char* symbol = nullptr;
    check(hiprtcGetLoweredName(program.get(), id.c_str(), &symbol), "find a compiled kernel's name");
    return CompiledKernel{code, symbol};
  });
}

}  // namespace wavefft
