#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lagbench {

struct CodePoint {
  char32_t code = 0;
  std::size_t size = 0;  ///< In bytes.
};

/// Nothing if the text does not start with valid UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

bool is_utf8(std::string_view text);

/// A file's bytes as UTF-8 without a byte-order mark. UTF-16 is known by its mark; nothing else is converted.
std::string decode_text(std::string bytes);

}  // namespace lagbench
