#pragma once

#include <optional>

#include "sim/world/contact.hpp"
#include "sim/world/solid.hpp"

namespace lagbench {

/// Where a capsule moving by `delta` first touches a solid, to about 1e-9 cm.
std::optional<Hit> exact_sweep(const Solid& solid, SolidId id, const Capsule& capsule, const Vec3& feet,
                               const Vec3& delta);

}  // namespace lagbench
