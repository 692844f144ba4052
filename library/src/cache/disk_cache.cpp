#include "cache/disk_cache.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <ctime>
#include <system_error>
#include <utility>

#include "support/digest.h"
#include "support/environment.h"
#include "support/error.h"
#include "support/file.h"
#include "support/ranges.h"

namespace wavefft {
namespace {

// A record's subfolder is the first digit of its name. Each has an equal share of the size limit, so making
// room for a record lists only one subfolder.
constexpr uint64_t subfolders = 16;
constexpr std::string_view suffix = ".wavefft";
constexpr size_t name_digits = 16;
constexpr off_t largest_file = off_t{64} << 20;

// Repeats a read or a write until all of it is done.
template <class Move, class Byte>
bool move_all(Move move, const File& file, Byte* bytes, size_t count) {
  for (size_t done = 0; done < count;) {
    const ssize_t moved = move(file.get(), bytes + done, count - done);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    done += static_cast<size_t>(moved);
  }
  return true;
}

bool is_private(const struct stat& status) {
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool is_local(const std::string& folder) {
  // ext, XFS, Btrfs, F2FS, ZFS, tmpfs and overlayfs
  constexpr std::array<uint32_t, 7> types{0xEF53,     0x58465342, 0x9123683E, 0xF2F52010,
                                          0x2FC12FC1, 0x01021994, 0x794C7630};
  struct statfs status {};
  return statfs(folder.c_str(), &status) == 0 &&
         std::count(types.begin(), types.end(), static_cast<uint32_t>(status.f_type)) != 0;
}

// Empty unless it is this user's alone, or can be made.
std::string own_folder_in(const std::string& parent) {
  // Another user may have made a file or a link of this name first.
  const std::string folder = parent + "/wavefft-" + std::to_string(geteuid());
  struct stat status {};
  const bool is_usable = lstat(folder.c_str(), &status) == 0 ? S_ISDIR(status.st_mode) && is_private(status)
                                                             : access(parent.c_str(), W_OK | X_OK) == 0;
  return is_usable ? folder : "";
}

std::string default_folder() {
  for (const std::string& parent : {variable("TMPDIR"), std::string("/var/tmp"), std::string("/tmp")}) {
    std::string folder = parent.empty() || !is_local(parent) ? "" : own_folder_in(parent);
    if (!folder.empty()) return folder;
  }
  return "";
}

// Job scripts name a file for rocFFT's cache, on storage that outlasts the job. That file is left alone.
std::string folder_beside(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) return own_folder_in(file);
  const size_t slash = file.rfind('/');
  return own_folder_in(slash == std::string::npos ? "." : file.substr(0, std::max<size_t>(slash, 1)));
}

bool means_off(const std::string& path) { return path == "off" || path == "/dev/null" || path == ":memory:"; }

std::string installed_folder() {
  const std::string chosen = variable("WAVEFFT_SYSTEM_CACHE_PATH");
  if (!chosen.empty()) return means_off(chosen) ? "" : chosen;
  Dl_info library{};
  if (dladdr(reinterpret_cast<void*>(&installed_folder), &library) == 0 || library.dli_fname == nullptr)
    return "";
  const std::string path = library.dli_fname;
  return path.find('/') == std::string::npos ? "" : path.substr(0, path.rfind('/')) + "/wavefft-kernels";
}

uint64_t most_bytes() {
  constexpr uint64_t default_mebibytes = 1024;
  const std::string text = variable("WAVEFFT_CACHE_MIB");
  uint32_t mebibytes = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), mebibytes);
  require(text.empty() || (error == std::errc{} && *end == '\0'), Fault::failure, "WAVEFFT_CACHE_MIB is '",
          text, "'; it must be a whole number");
  return (text.empty() ? default_mebibytes : mebibytes) << 20;
}

std::string path_of(const std::string& folder, const std::string& key) {
  const std::string name = digest_text(key);
  return (folder + '/' + name[0] + '/' + name).append(suffix);
}

// A file holds code that will run, so in the user's cache no one else may have written it.
Value read_from(const std::string& folder, const std::string& key, bool installed) {
  if (folder.empty()) return nullptr;
  const File file(open(path_of(folder, key).c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode) ||
      status.st_size > largest_file || !(installed || is_private(status))) {
    return nullptr;
  }
  std::string bytes(status.st_size, '\0');
  if (!move_all(read, file, bytes.data(), bytes.size())) return nullptr;
  try {
    const std::vector<Record> records = decode(bytes);
    return records.size() == 1 && records[0].key == key ? records[0].value : nullptr;
  } catch (const Error&) {
    return nullptr;
  }
}

// Removes the files that were used longest ago. The temporary files of killed writers count too.
void make_room(const std::string& subfolder, uint64_t room) {
  struct Entry {
    std::pair<time_t, long> used;
    uint64_t bytes;
    std::string name;
  };
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(subfolder.c_str()), closedir);
  if (!listing) return;
  std::vector<Entry> entries;
  uint64_t total = 0;
  while (const dirent* entry = readdir(listing.get())) {
    struct stat status {};
    if (std::string_view(entry->d_name).find(suffix) != name_digits ||
        fstatat(dirfd(listing.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
      continue;
    }
    const auto bytes = static_cast<uint64_t>(std::max<off_t>(status.st_size, 512 * status.st_blocks));
    entries.push_back({std::max(std::pair{status.st_atim.tv_sec, status.st_atim.tv_nsec},
                                std::pair{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}),
                       bytes, entry->d_name});
    total += bytes;
  }
  sort_by(entries, &Entry::used);
  for (auto entry = entries.begin(); total > room; total -= entry++->bytes)
    unlinkat(dirfd(listing.get()), entry->name.c_str(), 0);
}

void make_folders(const std::string& path) {
  if (mkdir(path.c_str(), S_IRWXU) == 0 || errno != ENOENT) return;
  const size_t slash = path.rfind('/');
  if (slash == std::string::npos || slash == 0) return;
  make_folders(path.substr(0, slash));
  mkdir(path.c_str(), S_IRWXU);
}

// Beyond this limit, a write would end the process.
bool exceeds_file_limit(size_t bytes) {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || bytes > limit.rlim_cur;
}

}  // namespace

std::string cache_folder() {
  const std::string chosen = variable("WAVEFFT_CACHE_PATH"), of_rocfft = variable("ROCFFT_RTC_CACHE_PATH");
  if (!chosen.empty()) return means_off(chosen) ? "" : chosen;
  if (means_off(of_rocfft)) return "";
  const std::string beside = of_rocfft.empty() ? "" : folder_beside(of_rocfft);
  return beside.empty() ? default_folder() : beside;
}

Value read_from_disk(const std::string& key) {
  if (!variable("ROCFFT_RTC_CACHE_READ_DISABLE").empty()) return nullptr;
  if (Value installed = read_from(installed_folder(), key, true)) return installed;
  const std::string folder = cache_folder();
  Value value = read_from(folder, key, false);
  // Winners may have been measured without rocFFT's variable, or before it was heeded.
  const bool is_beside =
      !folder.empty() && variable("WAVEFFT_CACHE_PATH").empty() && folder != default_folder();
  return !value && is_beside ? read_from(default_folder(), key, false) : value;
}

// Each name is one byte of a file, which is locked. In ascending order, no two processes wait for each other.
void wait_for_turn_at(const std::vector<std::string>& names) {
  const std::string folder = cache_folder();
  if (folder.empty() || !variable("ROCFFT_RTC_CACHE_WRITE_DISABLE").empty() ||
      !variable("ROCFFT_RTC_CACHE_READ_DISABLE").empty())
    return;
  make_folders(folder);
  const int file = open((folder + "/turns").c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
                        S_IRUSR | S_IWUSR);
  std::vector<off_t> bytes =
      mapped(names, [](const std::string& name) { return static_cast<off_t>(digest(name) >> 33); });
  sort_unique(bytes);
  for (const off_t byte : bytes) {
    struct flock lock {};
    lock.l_type = F_WRLCK;
    lock.l_start = byte;
    lock.l_len = 1;
    if (file < 0 || fcntl(file, F_SETLKW, &lock) != 0) return;
  }
}

std::string write_to_disk(const Record& record) {
  const std::string folder = cache_folder();
  if (folder.empty() || !variable("ROCFFT_RTC_CACHE_WRITE_DISABLE").empty()) return {};
  const std::string bytes = encode({record});
  const uint64_t share = most_bytes() / subfolders;
  const uint64_t on_disk = (bytes.size() / 4096 + 1) * 4096;
  const auto failure = [&](int code) {
    return concat("cannot write ", bytes.size(), " bytes in ", folder, ": ",
                  std::generic_category().message(code));
  };
  if (on_disk > std::min<uint64_t>(share, largest_file) || exceeds_file_limit(bytes.size()))
    return failure(EFBIG);
  const std::string path = path_of(folder, record.key), subfolder = path.substr(0, path.rfind('/'));
  make_folders(subfolder);
  // Listing a folder takes longer than planning. So few small records do that, and they leave room for the
  // rest.
  if (on_disk > share / 4096) {
    make_room(subfolder, share - on_disk);
  } else if (digest(record.key) >> 59 == 0) {
    make_room(subfolder, share - share / 32);
  }

  std::string temporary = path + ".XXXXXX";
  File file(mkostemp(temporary.data(), O_CLOEXEC));
  if (file.get() < 0) return failure(errno);
  if (move_all(write, file, bytes.data(), bytes.size()) && file.closes() &&
      rename(temporary.c_str(), path.c_str()) == 0)
    return {};
  const int code = errno;
  unlink(temporary.c_str());
  return failure(code);
}

}  // namespace wavefft
