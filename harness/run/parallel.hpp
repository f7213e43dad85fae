#pragma once

#include <cstddef>
#include <functional>

namespace lagbench {

/// How many threads the machine can run at once; at least 1.
unsigned available_jobs();

/// Calls `work(0)` to `work(count - 1)` on up to `jobs` threads. If calls throw, the lowest one's exception is passed
/// on.
void run_in_parallel(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& work);

}  // namespace lagbench
