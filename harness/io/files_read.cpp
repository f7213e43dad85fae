#include "harness/io/files_read.hpp"

#include <sys/stat.h>

#include <mutex>
#include <optional>
#include <set>

namespace lagbench {

namespace {

using FileId = std::pair<dev_t, ino_t>;

struct FilesRead {
  std::mutex mutex;
  std::set<FileId> ids;
};

FilesRead& files_read() {
  static FilesRead files;
  return files;
}

std::optional<FileId> id_of(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileId{status.st_dev, status.st_ino};
}

}  // namespace

void note_as_read(const std::filesystem::path& path) {
  const std::scoped_lock lock(files_read().mutex);
  if (const std::optional<FileId> id = id_of(path)) files_read().ids.insert(*id);
}

bool has_been_read(const std::filesystem::path& path) {
  const std::scoped_lock lock(files_read().mutex);
  const std::optional<FileId> id = id_of(path);
  return id && files_read().ids.contains(*id);
}

}  // namespace lagbench
