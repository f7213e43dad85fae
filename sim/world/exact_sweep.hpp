#pragma once

#include <optional>

#include "sim/world/contact.hpp"
#include "sim/world/triangle.hpp"

namespace lagbench {

// Where a capsule moving by `delta` first touches a shape, to about 1e-9 cm. The caller says which shape it was.
std::optional<Hit> exact_sweep(const Solid& solid, const Capsule& capsule, const Vec3& feet, const Vec3& delta);
std::optional<Hit> exact_sweep(const Triangle& triangle, const Capsule& capsule, const Vec3& feet, const Vec3& delta);

}  // namespace lagbench
