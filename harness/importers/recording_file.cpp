#include "harness/importers/recording_file.hpp"

#include "harness/io/cache.hpp"
#include "harness/io/text_file.hpp"

namespace lagbench {

namespace {

constexpr std::size_t kMostRecordingMegabytes = 512;

}  // namespace

std::shared_ptr<const void> read_recording(
    const std::filesystem::path& path, const Place& named_at, const std::string& reading,
    const std::function<std::shared_ptr<const void>(const std::string&)>& parse) {
  return cached_object(reading + " " + edition_of(path),
                       [&] { return parse(read_text_file(path, named_at, kMostRecordingMegabytes)); });
}

}  // namespace lagbench
