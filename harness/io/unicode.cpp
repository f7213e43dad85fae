#include "harness/io/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "harness/io/words.hpp"

namespace lagbench {
namespace {

constexpr char32_t kFirstHighSurrogate = 0xD800;
constexpr char32_t kFirstLowSurrogate = 0xDC00;
constexpr char32_t kPastSurrogates = 0xE000;
constexpr char32_t kFirstPairedCode = 0x10000;
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

void append_utf8(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data()));
}

/// Files that have been joined have one at the start of each part.
std::string without_marks(std::string text) {
  std::size_t kept = std::min(text.find(kUtf8Mark), text.size());
  for (std::size_t at = kept; at < text.size();) {
    if (text[at] == kUtf8Mark[0] && text.compare(at, kUtf8Mark.size(), kUtf8Mark) == 0) {
      at += kUtf8Mark.size();
    } else {
      text[kept++] = text[at++];
    }
  }
  text.resize(kept);
  return text;
}

bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8U |
           static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit_at(at);
    const char32_t next = unit_at(at + 2);
    if (code >= kFirstHighSurrogate && code < kFirstLowSurrogate && next >= kFirstLowSurrogate &&
        next < kPastSurrogates) {
      code = kFirstPairedCode + ((code - kFirstHighSurrogate) << 10U) + (next - kFirstLowSurrogate);
      at += 2;
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  if (size <= 0) return std::nullopt;
  return CodePoint{static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

bool is_utf8(std::string_view text) {
  while (const std::optional<CodePoint> next = first_code_point(text)) text.remove_prefix(next->size);
  return text.empty();
}

std::string appearance_of(std::string_view text) {
  constexpr auto kOptions =
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* made = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &made, kOptions);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(made, std::free);
  return size < 0 ? lower_case(text) : std::string(made, made + size);
}

std::string decode_text(std::string bytes) {
  return without_marks(is_utf16(bytes) ? from_utf16(bytes, bytes[0] == '\xFE') : std::move(bytes));
}

bool mixes_encodings(std::string_view bytes) {
  // In UTF-16 a line end has a zero byte.
  constexpr std::size_t kTailBytes = 4;
  return is_utf16(bytes) && bytes.size() > kTailBytes && bytes.ends_with('\n') &&
         bytes.find('\0', bytes.size() - kTailBytes) == std::string_view::npos;
}

}  // namespace lagbench
