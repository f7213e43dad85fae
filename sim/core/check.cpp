#include "sim/core/check.hpp"

#include <string>

namespace lagbench {

void fail_check(const char* condition, const char* file, int line) {
  throw InternalError(std::string(file) + ":" + std::to_string(line) + ": check failed: " + condition);
}

}  // namespace lagbench
