#include "tests/support/story.hpp"

#include <fmt/core.h>

namespace lagbench {

Story::Story(const std::string& inputs, const std::string& more, const Sets& sets) {
  Observers observers;
  collect(observers, moves_);
  played_ = play(fmt::format("duration: 10s\nserver: {{tick_rate: 100}}\nnetcode: {{send_rate: 1000}}\n"
                             "players: {{hero: {{frame_rate: 100, phase: 0ms, inputs: {}}}}}\n{}",
                             inputs, more),
                 sets, observers);
}

Pose Story::at(Time time) const {
  const auto later = std::ranges::upper_bound(moves_, to_wire(time), {}, &ServerMove::timestamp);
  LAGBENCH_CHECK(later != moves_.begin());
  return std::prev(later)->to;
}

}  // namespace lagbench
