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

/// The same for texts that differ only in letter case, in how accents are encoded, or in what cannot be seen.
std::string appearance_of(std::string_view text);

/// Whether lines of single bytes have been added to UTF-16, as by cmd's `>>` after PowerShell's `>`.
bool mixes_encodings(std::string_view bytes);

/// A file's bytes as UTF-8 without byte-order marks. UTF-16 is known by its mark; nothing else is converted.
std::string decode_text(std::string bytes);

}  // namespace lagbench
