#include "sim/net/delay.hpp"

#include <algorithm>

namespace lagbench {
namespace {

/// A straight line from each random level to the next.
Time drift_at(const LinkProfile& link, const Luck& luck, Time now) {
  const std::int64_t knot = now / link.drift_period;
  const double along = seconds(now % link.drift_period) / seconds(link.drift_period);
  const double level =
      luck.uniform(Purpose::kDrift, knot) * (1 - along) + luck.uniform(Purpose::kDrift, knot + 1) * along;
  return scaled(link.drift, 2 * level - 1);
}

Time handover_at(const Handover& handover, const Luck& luck, Time now) {
  const Time since_cycle_zero = now + handover.every - handover.at % handover.every;
  const Time into_cycle = since_cycle_zero % handover.every;
  const bool is_in_spike = into_cycle < handover.after || into_cycle >= handover.every - handover.before;
  const double level = luck.uniform(Purpose::kHandover, since_cycle_zero / handover.every);
  return scaled(handover.shift, 2 * level - 1) + (is_in_spike ? handover.delay : 0ns);
}

}  // namespace

Time travel_time(const LinkProfile& link, const Luck& luck, const PacketKey& packet) {
  Time delay = link.delay;
  if (link.jitter > 0ns) delay += link.distribution.offset(link.jitter, packet.draw(luck, Purpose::kDelay));
  if (link.drift > 0ns) delay += drift_at(link, luck, packet.sent);
  if (link.handover.every > 0ns) delay += handover_at(link.handover, luck, packet.sent);
  if (link.replay) delay += scaled(link.replay->at(packet.sent).round_trip, link.replay->share);
  return std::max(delay, 0ns);
}

}  // namespace lagbench
