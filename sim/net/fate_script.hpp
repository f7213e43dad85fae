#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "sim/net/fate.hpp"

namespace lagbench {

/// Dictates the fate of the packets sent from one time on, until another or until so many have been sent.
struct FateOverride {
  Time from{};
  Time until = Time::max();
  std::int64_t packets = std::numeric_limits<std::int64_t>::max();
  int copies = 0;
  std::optional<Time> delay;  ///< Without one, the packet keeps the delay that its source gave it.
};

/// Applies overrides to a source's fates. Where two cover a packet, the later in the list wins.
class FateScript {
 public:
  explicit FateScript(const std::vector<FateOverride>& overrides);

  bool has_ended() const { return waiting_.empty() && running_.empty(); }

  /// Takes packets in the order in which they are sent.
  Fate apply(Time sent, Fate fate);

 private:
  struct Entry : FateOverride {
    std::size_t rank = 0;
  };

  std::vector<Entry> waiting_;  ///< The next to start is last. A recorded run has one for every packet.
  std::vector<Entry> running_;  ///< By rank.
};

}  // namespace lagbench
