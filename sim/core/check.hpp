#pragma once

#include <stdexcept>

namespace lagbench {

/// A fault of lagbench's own, or of code built on it. Bad input never raises one.
class InternalError : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

[[noreturn]] void fail_check(const char* condition, const char* file, int line);

}  // namespace lagbench

/// An assertion that stays on in release builds.
#define LAGBENCH_CHECK(condition) ((condition) ? void() : ::lagbench::fail_check(#condition, __FILE_NAME__, __LINE__))
