#pragma once

#include <cstdint>
#include <memory>

#include "sim/core/luck.hpp"
#include "sim/net/profile.hpp"

namespace lagbench {

/// What happens to one packet.
struct Fate {
  int copies = 1;  ///< 0 is a loss and 2 a duplicate.
  Time delay{};    ///< A lost packet has one too: the one it would have had.

  bool is_lost() const { return copies == 0; }
};

/// Names a packet in a way that does not depend on what else was sent before it.
struct PacketKey {
  Time sent{};
  std::uint32_t ordinal = 0;  ///< Among those sent at that instant.
};

/// Decides the fate of each packet of one direction, in the order in which they are sent.
class FateSource {
 public:
  virtual ~FateSource() = default;
  virtual Fate next(const PacketKey& packet) = 0;
};

std::unique_ptr<FateSource> random_fates(const LinkProfile& profile, const Luck& luck);

}  // namespace lagbench
