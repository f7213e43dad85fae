#include "harness/io/input_error.hpp"

#include <fmt/core.h>

#include "harness/io/words.hpp"

namespace lagbench {

std::string place_text(const Place& place) {
  return place.line == 0 ? place.source : fmt::format("{}:{}:{}", place.source, place.line, place.column);
}

std::string at_place(const Place& place, const std::string& message) {
  return printable(place_text(place) + ": " + message);
}

}  // namespace lagbench
