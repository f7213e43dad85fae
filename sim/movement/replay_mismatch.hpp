#pragma once

#include <cstdint>
#include <stdexcept>

#include "sim/movement/context.hpp"

namespace lagbench {

/// A move that was run, rewound and run again, and ended in two different states.
struct UnrepeatableMove {
  std::uint32_t character = 0;
  Role role = Role::kOwner;
  std::uint64_t number = 0;  ///< Among that peer's new moves, from 1.
  Time now{};
  State first;
  State second;
};

class ReplayMismatch : public std::runtime_error {
 public:
  explicit ReplayMismatch(const UnrepeatableMove& found)
      : std::runtime_error("a move ended differently when it was run again"), move(found) {}

  UnrepeatableMove move;
};

}  // namespace lagbench
