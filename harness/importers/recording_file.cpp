#include "harness/importers/recording_file.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "harness/io/text_file.hpp"

namespace lagbench {
namespace {

constexpr std::size_t kMostRecordingMegabytes = 512;
constexpr std::size_t kMostRemembered = 32;

struct Edition {
  std::string reading;
  std::filesystem::path name;
  std::filesystem::path location;
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written;

  bool operator==(const Edition&) const = default;
};

// A pipe has no size or time of its own, and cannot be read twice.
Edition edition_of(const std::filesystem::path& path, const std::string& reading) {
  std::error_code ignored;
  Edition edition{reading, path, std::filesystem::absolute(path, ignored)};
  if (!std::filesystem::is_regular_file(path, ignored)) return edition;
  edition.size = std::filesystem::file_size(path, ignored);
  edition.written = std::filesystem::last_write_time(path, ignored);
  return edition;
}

struct Remembered {
  Edition edition;
  std::shared_ptr<const void> recording;
};

}  // namespace

std::shared_ptr<const void> read_recording(
    const std::filesystem::path& path, const Place& named_at, const std::string& reading,
    const std::function<std::shared_ptr<const void>(const std::string&)>& parse) {
  // Shared by the whole process, which changes no result: it only saves reading the same bytes again.
  static std::mutex mutex;
  static std::deque<Remembered> remembered;

  const Edition edition = edition_of(path, reading);
  const std::scoped_lock lock(mutex);
  const auto known = std::ranges::find(remembered, edition, &Remembered::edition);
  if (known != remembered.end()) return known->recording;

  remembered.push_back({edition, parse(read_text_file(path, named_at, kMostRecordingMegabytes))});
  if (remembered.size() > kMostRemembered) remembered.pop_front();
  return remembered.back().recording;
}

}  // namespace lagbench
