#include "sim/net/fate.hpp"

#include <algorithm>
#include <optional>

namespace lagbench {
namespace {

class RandomFates final : public FateSource {
 public:
  RandomFates(const LinkProfile& profile, const Luck& luck) : profile_(profile), luck_(luck) {}

  Fate next(const PacketKey& packet) override {
    // Lost packets take their place in the queue too, so that the loss rate changes no other packet's delay.
    const Time delay = delay_of(packet);
    // Keyed by send time, so that a higher loss rate loses these same packets and more.
    const bool lost = happens(Purpose::kLoss, packet, loss_chance());
    last_was_lost_ = lost;
    if (lost) return {0, delay};
    return {happens(Purpose::kDuplicate, packet, profile_.duplicate) ? 2 : 1, delay};
  }

 private:
  double draw(Purpose purpose, const PacketKey& packet) const {
    return luck_.uniform(purpose, packet.sent.count(), packet.ordinal);
  }

  bool happens(Purpose purpose, const PacketKey& packet, double chance) const {
    return chance > 0 && draw(purpose, packet) < chance;
  }

  // A two-state chain, started in its long-run mix.
  double loss_chance() const {
    if (!profile_.loss_burst || !last_was_lost_) return profile_.loss;
    const double burst = *profile_.loss_burst;
    return *last_was_lost_ ? 1 - 1 / burst : profile_.loss / (burst * (1 - profile_.loss));
  }

  Time delay_of(const PacketKey& packet) {
    const Time swing = profile_.jitter > 0ns ? scaled(profile_.jitter, 2 * draw(Purpose::kDelay, packet) - 1) : 0ns;
    const Time arrival = packet.sent + std::max(profile_.delay + swing, 0ns);
    last_arrival_ = profile_.keep_order ? std::max(last_arrival_, arrival) : arrival;
    return last_arrival_ - packet.sent;
  }

  LinkProfile profile_;
  Luck luck_;
  std::optional<bool> last_was_lost_;  ///< Nothing before the first packet.
  Time last_arrival_{};
};

}  // namespace

std::unique_ptr<FateSource> random_fates(const LinkProfile& profile, const Luck& luck) {
  return std::make_unique<RandomFates>(profile, luck);
}

}  // namespace lagbench
