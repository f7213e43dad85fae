#include "harness/io/file_names.hpp"

#include <set>

#include "harness/io/unicode.hpp"

namespace lagbench {

namespace fs = std::filesystem;

fs::path spelt_as_on_disk(const fs::path& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) return path;
  const std::string wanted = appearance_of(path.filename().string());
  std::set<fs::path> alike;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", ignored)) {
    if (appearance_of(entry.path().filename().string()) == wanted) alike.insert(entry.path().filename());
  }
  return alike.empty() ? path : path.parent_path() / *alike.begin();
}

bool is_read_only(const fs::path& path) {
  std::error_code missing;
  const fs::file_status status = fs::status(path, missing);
  return fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

}  // namespace lagbench
