#include "harness/io/unicode.hpp"

#include <array>
#include <bit>

namespace lagbench {
namespace {

constexpr char32_t kFirstHighSurrogate = 0xD800;
constexpr char32_t kFirstLowSurrogate = 0xDC00;
constexpr char32_t kPastSurrogates = 0xE000;
constexpr char32_t kLastCode = 0x10FFFF;

// The least code that needs 1, 2, 3 and 4 bytes.
constexpr std::array<char32_t, 4> kLeastCodeOfSize{0, 0x80, 0x800, 0x10000};

void append_utf8(std::string& text, char32_t code) {
  unsigned tail = 3;
  while (code < kLeastCodeOfSize[tail]) --tail;
  const unsigned lead = tail == 0 ? 0 : 0xFF80U >> tail;
  text += static_cast<char>(lead | code >> (6 * tail));
  while (tail-- > 0) text += static_cast<char>(0x80U | (code >> (6 * tail) & 0x3FU));
}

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
      code = kLeastCodeOfSize[3] + ((code - kFirstHighSurrogate) << 10U) + (next - kFirstLowSurrogate);
      at += 2;
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return CodePoint{lead, 1};
  if (size == 1 || size > kLeastCodeOfSize.size() || size > text.size()) return std::nullopt;

  char32_t code = lead & (0x7FU >> size);
  for (const char byte : text.substr(1, size - 1)) {
    if (std::countl_one(static_cast<unsigned char>(byte)) != 1) return std::nullopt;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  const bool is_surrogate = code >= kFirstHighSurrogate && code < kPastSurrogates;
  if (code < kLeastCodeOfSize[size - 1] || code > kLastCode || is_surrogate) return std::nullopt;
  return CodePoint{code, size};
}

bool is_utf8(std::string_view text) {
  while (const std::optional<CodePoint> next = first_code_point(text)) text.remove_prefix(next->size);
  return text.empty();
}

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(std::string_view(bytes).substr(2), false);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(std::string_view(bytes).substr(2), true);
  return bytes;
}

}  // namespace lagbench
