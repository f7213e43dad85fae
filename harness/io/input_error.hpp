#pragma once

#include <stdexcept>
#include <string>

namespace lagbench {

/// Where something was written: in a file, or in a command-line option, which has no line.
struct Place {
  std::string source;
  int line = 0;  ///< From 1, like the column.
  int column = 0;
};

/// `file:line:column`, or just the file.
std::string place_text(const Place& place);

/// `file:line:column: message`, on one line and safe to print.
std::string at_place(const Place& place, const std::string& message);

/// Bad input or usage. The message says what is wrong and what to write instead.
class InputError : public std::runtime_error {
 public:
  InputError(const Place& place, const std::string& message) : std::runtime_error(at_place(place, message)) {}
};

}  // namespace lagbench
