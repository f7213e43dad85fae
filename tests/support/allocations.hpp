#pragma once

#include <cstdint>

namespace lagbench {

/// How often this thread has called operator new.
std::uint64_t allocations_so_far();

}  // namespace lagbench
