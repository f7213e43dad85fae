#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "harness/io/input_error.hpp"

namespace lagbench {

/// Parses a recording's file, unless the same `reading` of it is in memory and the file has not changed since. So all
/// the variants, seeds and threads that name one long trace share one copy. Each `reading` must give one type.
std::shared_ptr<const void> read_recording(const std::filesystem::path& path, const Place& named_at,
                                           const std::string& reading,
                                           const std::function<std::shared_ptr<const void>(const std::string&)>& parse);

}  // namespace lagbench
