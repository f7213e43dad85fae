#pragma once

#include <optional>

#include "sim/core/ring.hpp"
#include "sim/netcode/fixed_tick/ticks.hpp"

namespace lagbench::fixed_tick {

/// The inputs that wait on the server, by tick. One that is missing at its turn never gets another.
class InputBuffer {
 public:
  explicit InputBuffer(Ticks first) : next_(first) {}

  /// The tick whose turn is next.
  Ticks next() const { return next_; }

  /// How many ticks there are from that one to the latest whose input is here.
  Ticks depth() const { return static_cast<Ticks>(slots_.size()); }

  /// Returns false if its turn has passed.
  bool put(Ticks tick, const Move& input) {
    if (tick < next_) return false;
    while (depth() <= tick - next_) slots_.push_back(std::nullopt);
    slots_[tick - next_] = input;
    return true;
  }

  /// Ends the next tick's turn.
  std::optional<Move> take() {
    ++next_;
    if (slots_.empty()) return std::nullopt;
    const std::optional<Move> input = slots_.front();
    slots_.pop_front();
    return input;
  }

 private:
  Ticks next_;
  Ring<std::optional<Move>> slots_;
};

}  // namespace lagbench::fixed_tick
