#pragma once

#include "sim/net/fate.hpp"

namespace lagbench {

/// A packet's delay with nothing in its way. All of it but the jitter is a function of time alone.
Time travel_time(const LinkProfile& link, const Luck& luck, const PacketKey& packet);

}  // namespace lagbench
