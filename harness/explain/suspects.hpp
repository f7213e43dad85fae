#pragma once

#include <functional>

#include "harness/explain/trial.hpp"

namespace lagbench::inquiry {

/// How well a suspect fits a case. An unrelated change sends a player elsewhere, and may take a rubber-band away by
/// luck, so one that is merely possible is tried only where no likely one is confirmed.
enum class Fit : std::uint8_t { kNone, kPossible, kLikely };

/// A part of a scenario that could make its peers disagree.
struct Suspect {
  Cause cause;
  std::function<void(Node& root)> undo;
  std::function<Fit(const Case&)> fit;
  std::vector<PeerDifference> settings;  ///< Those that it makes differ.
};

/// All but packets. `root` is the scenario's tree, and both must outlive the suspects.
std::vector<Suspect> suspects_in(const Node& root, const Scenario& scenario);

}  // namespace lagbench::inquiry
