#include "harness/io/text_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "harness/io/unicode.hpp"
#include "harness/io/words.hpp"

namespace lagbench {
namespace {

std::string with_plain_line_ends(std::string text) {
  if (text.find('\r') == std::string::npos) return text;
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') plain += text[i] == '\r' ? '\n' : text[i];
  }
  return plain;
}

void refuse_what_is_not_text(const std::string& source, const std::string& text) {
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
    throw InputError(place_in(source, text, zero), "this is not text; save the file as UTF-8");
  }
  for (std::size_t at = text.find("<<<<<<<"); at != std::string::npos; at = text.find("<<<<<<<", at + 1)) {
    if (at == 0 || text[at - 1] == '\n')
      throw InputError(place_in(source, text, at), "this is a merge-conflict marker; finish the merge");
  }
}

}  // namespace

std::string read_file(const std::filesystem::path& path, const Place& named_at, std::size_t most_megabytes) {
  const auto refuse = [&](const std::string& why) {
    const std::string what = named_at.source == path.string() ? "this file" : path.string();
    return InputError(named_at, fmt::format("cannot read {}: {}", what, why));
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) throw refuse("it is a folder; name a file in it");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refuse(std::generic_category().message(errno) + "; check the path");

  const auto check_size = [&](std::uintmax_t size) {
    if (size > most_megabytes << 20U) throw refuse(fmt::format("it is over {} MB; split it", most_megabytes));
  };
  std::string bytes;
  // A pipe has no size.
  if (std::filesystem::is_regular_file(path, ignored)) {
    const std::uintmax_t size = std::filesystem::file_size(path, ignored);
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    check_size(bytes.size());
  }
  if (file.bad()) throw refuse(std::generic_category().message(errno));
  return bytes;
}

std::string read_text_file(const std::filesystem::path& path, const Place& named_at, std::size_t most_megabytes) {
  std::string text = with_plain_line_ends(decode_text(read_file(path, named_at, most_megabytes)));
  refuse_what_is_not_text(path.string(), text);
  return text;
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const std::string_view line = rest_.substr(0, rest_.find('\n'));
  is_unfinished_ = line.size() == rest_.size();
  rest_.remove_prefix(is_unfinished_ ? line.size() : line.size() + 1);
  ++number_;
  start_ = line.data();
  trimmed_ = trimmed(line);
  if (trimmed_.empty()) trimmed_ = line.substr(0, 0);
  return trimmed_;
}

Place place_in(const std::string& source, std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0.
  return {source, static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(before.size() - line_start) + 1};
}

}  // namespace lagbench
