#include "harness/experiments/packet_log.hpp"

#include <algorithm>

namespace lagbench {

void PacketLog::listen(Observers& observers) {
  observers.on<PacketSent>([this](const PacketSent& packet) {
    links_[place_of(packet.player, packet.direction)].push_back({packet.now, packet.fate});
  });
}

Time PacketLog::usual_delay(PlayerId player, Direction direction) const {
  std::vector<Time> delays;
  for (const LoggedPacket& packet : of(player, direction)) {
    if (!packet.fate.is_lost()) delays.push_back(packet.fate.delay);
  }
  if (delays.empty()) return {};
  const auto middle = delays.begin() + static_cast<std::ptrdiff_t>(delays.size() / 2);
  std::nth_element(delays.begin(), middle, delays.end());
  return *middle;
}

}  // namespace lagbench
