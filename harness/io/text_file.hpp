#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "harness/io/input_error.hpp"

namespace lagbench {

/// A whole file as UTF-8 with `\n` line ends. A file that cannot be read is an error at `named_at`.
std::string read_text_file(const std::filesystem::path& path, const Place& named_at);

/// The line and column of a byte of `text`.
Place place_in(const std::string& source, std::string_view text, std::size_t offset);

}  // namespace lagbench
