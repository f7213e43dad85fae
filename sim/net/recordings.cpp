#include "sim/net/recordings.hpp"

#include <algorithm>
#include <utility>

#include "sim/core/check.hpp"

namespace lagbench {

DeliveryTrace::DeliveryTrace(std::vector<std::uint32_t> milliseconds) : milliseconds_(std::move(milliseconds)) {
  LAGBENCH_CHECK(!milliseconds_.empty() && milliseconds_.back() > 0);
}

Time DeliveryTrace::time_of(std::int64_t chance) const {
  return chance / chances() * period() + 1ms * milliseconds_[chance % chances()];
}

std::int64_t DeliveryTrace::first_chance_from(Time time) const {
  // A pass includes its end, where its last chance lies.
  const std::int64_t passes = std::max(time - 1ns, 0ns) / period();
  const std::int64_t within = std::chrono::ceil<std::chrono::milliseconds>(time - passes * period()).count();
  return passes * chances() + (std::ranges::lower_bound(milliseconds_, within) - milliseconds_.begin());
}

}  // namespace lagbench
