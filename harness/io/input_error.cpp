#include "harness/io/input_error.hpp"

#include <fmt/core.h>

#include "harness/io/words.hpp"

namespace lagbench {

std::string at_place(const Place& place, const std::string& message) {
  if (place.line == 0) return printable(fmt::format("{}: {}", place.source, message));
  return printable(fmt::format("{}:{}:{}: {}", place.source, place.line, place.column, message));
}

}  // namespace lagbench
