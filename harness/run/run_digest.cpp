#include "harness/run/run_digest.hpp"

#include <array>

namespace lagbench {
namespace {

/// Field by field: a struct's padding holds anything.
template <class Record>
void digest_states(const Scenario& scenario, Digest& digest, Observers& observers) {
  observers.on<Record>([&](const Record& record) {
    digest.add(record.player);
    digest.add(record.timestamp.count());
    for (const Field& field : scenario.loadout(record.player).fields()) digest.add(field.bytes(record.state));
  });
}

}  // namespace

void digest_run(const Scenario& scenario, Digest& digest, Observers& observers) {
  digest_states<MovePredicted>(scenario, digest, observers);
  digest_states<MoveRun>(scenario, digest, observers);
  digest_states<CorrectionApplied>(scenario, digest, observers);

  observers.on<CharacterDrawn>([&](const CharacterDrawn& row) {
    const std::array<double, 4> picture{row.pose.position.x, row.pose.position.y, row.pose.position.z, row.pose.yaw};
    digest.add(std::as_bytes(std::span(picture)));
  });
  observers.on<PacketSent>([&](const PacketSent& packet) {
    const std::array<std::int64_t, 5> journey{packet.player, static_cast<std::int64_t>(packet.direction),
                                              packet.now.count(), packet.fate.copies,
                                              packet.fate.is_lost() ? 0 : packet.fate.delay.count()};
    digest.add(std::as_bytes(std::span(journey)));
    digest.add(packet.bytes);
  });
}

}  // namespace lagbench
