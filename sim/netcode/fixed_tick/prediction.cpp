#include "sim/netcode/fixed_tick/prediction.hpp"

#include "sim/netcode/checks.hpp"

namespace lagbench::fixed_tick {
namespace {

// Bounds the memory of a client that hears nothing.
constexpr Time kLongestHistory = 60s;

}  // namespace

void Prediction::advance(const Input& input) {
  const Move move = character_.make_move(input, rate_.delta());
  const std::uint64_t sweeps_before = character_.context.world.sweeps();
  character_.step(move);
  if (rate_.span(latest_ - oldest()) >= kLongestHistory) history_.pop_front();
  history_.push_back({move, character_.state, whereabouts_of(character_, character_.state)});
  seat_.observers.tell(MovePredicted{seat_.player, rate_.timestamp(++latest_), false, character_.state,
                                     character_.context.world.sweeps() - sweeps_before});
}

Vec3 Prediction::reconcile(Time now, const Report& report) {
  const WireTime timestamp = rate_.timestamp(report.tick);
  if (report.tick < oldest()) {
    seat_.observers.tell(CorrectionIgnored{seat_.player, now, timestamp});
    return {};
  }
  const Entry own = at(report.tick);
  history_.pop_front(report.tick + 1 - oldest());
  if (!seat_.settings.check_errors) return {};

  const double error = distance(own.place, whereabouts_of(character_, report.state));
  const std::optional<std::size_t> reason = reason_to_correct(own, report.state, error);
  seat_.observers.tell(MoveChecked{seat_.player, timestamp, reason.has_value()});
  if (!reason) return {};
  // Only now is it known that the server's report was a correction.
  seat_.observers.tell(CorrectionSent{seat_.player, timestamp});

  const Pose present = character_.pose();
  const std::uint64_t sweeps_before = character_.context.world.sweeps();
  const bool replays = seat_.settings.replay;
  if (replays) character_.rewind(own.end);
  character_.take_correction(report.state);
  if (replays) replay();

  const Pose corrected = character_.pose();
  const bool is_teleport = corrected.teleports != present.teleports;
  const Vec3 shift = corrected.position - present.position;
  seat_.observers.tell(CorrectionApplied{
      seat_.player, now, timestamp, is_teleport ? "teleport" : name_of_reason(character_.loadout(), *reason), error,
      shift, replays ? history_.size() : 0, character_.state, character_.context.world.sweeps() - sweeps_before});
  return is_teleport ? Vec3{} : shift;
}

std::optional<std::size_t> Prediction::reason_to_correct(const Entry& own, State reported, double error) const {
  const Loadout& loadout = character_.loadout();
  if (error > seat_.settings.position_tolerance && checks_position(loadout, loadout.model().pose(reported).mode))
    return 0;
  // A report in the world's frame says nothing of the base.
  if (!loadout.features().bases) reported.pose.base = own.end.pose.base;
  const std::size_t field = first_wrong_field(loadout, own.end, reported);
  return field != 0 ? std::optional(field) : std::nullopt;
}

void Prediction::replay() {
  for (Ticks tick = oldest(); tick <= latest_; ++tick) {
    Entry& entry = history_[tick - oldest()];
    character_.replay(entry.move);
    entry.end = character_.state;
    entry.place = whereabouts_of(character_, entry.end);
    seat_.observers.tell(MoveReplayed{seat_.player, rate_.timestamp(tick), entry.end});
  }
}

}  // namespace lagbench::fixed_tick
