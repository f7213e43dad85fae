#pragma once

#include <string>

namespace lagbench {

/// Names the Bullet that is linked, such as `3.24 float64 x86-64 1a2b3c4d`. The last word is a hash of a small fixed
/// simulation, since two builds of one version can round differently.
const std::string& bullet_build();

}  // namespace lagbench
