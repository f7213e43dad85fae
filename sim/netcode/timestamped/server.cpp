#include <optional>

#include "sim/netcode/ability_sync.hpp"
#include "sim/netcode/timestamped/messages.hpp"
#include "sim/netcode/timestamped/timestamped.hpp"

namespace lagbench::timestamped {
namespace {

/// Lets something happen only so often.
class Throttle {
 public:
  bool pass(Time now, Time interval) {
    if (last_ && now - *last_ < interval) return false;
    last_ = now;
    return true;
  }

 private:
  std::optional<Time> last_;
};

struct Verdict : Reply {
  bool is_large = false;
};

class CheckingServer final : public Server {
 public:
  explicit CheckingServer(const Seat& seat) : seat_(seat), character_(seat.character) {}

  void receive(Time now, BitReader& reader) override {
    serialise(reader, message_, character_.loadout());
    last_heard_ = now;
    forced_ = {};

    const bool has_news = message_.moves.back().timestamp > timestamp_;
    for (const StampedMove& stamped : message_.moves) take(stamped);
    if (has_news) judge();
  }

  void tick(const Tick& tick, Outgoing& outgoing) override {
    force_update(tick.now);
    // A throttled reply is dropped, not kept: the next move brings a fresher one.
    if (verdict_ && may_reply(tick.now, *verdict_)) reply(*verdict_, outgoing);
    verdict_.reset();
  }

 private:
  void take(const StampedMove& stamped) {
    if (stamped.timestamp <= timestamp_) {
      seat_.observers.tell(MoveDiscarded{seat_.player, stamped.timestamp});
      return;
    }
    // After a loss this move covers the whole gap with its own input, and time beyond the limit is gone.
    last_move_ = stamped.move;
    last_move_.delta = std::min(stamped.timestamp - timestamp_, to_wire(seat_.settings.max_move_delta_time));
    timestamp_ = stamped.timestamp;
    run_last_move(false);
  }

  // Others should not see a silent client freeze. Its own moves for that time are discarded if they come after all.
  void force_update(Time now) {
    const NetcodeSettings& settings = seat_.settings;
    if (!last_heard_ || settings.forced_update_after == 0ns || now - *last_heard_ < settings.forced_update_after)
      return;

    last_move_.delta = to_wire(std::min(now - *last_heard_, settings.forced_update_limit)) - forced_;
    if (last_move_.delta <= 0us) return;
    forced_ += last_move_.delta;
    timestamp_ += last_move_.delta;
    run_last_move(true);
  }

  void run_last_move(bool forced) {
    const Pose from = character_.pose();
    const std::uint64_t sweeps_before = character_.context.world.sweeps();
    const Move move = as_server_runs(last_move_, character_.context);
    character_.step(move);
    seat_.observers.tell(MoveRun{seat_.player, character_.context.clock, timestamp_, last_move_.delta, forced, from,
                                 character_.pose(), character_.state, character_.context.world.sweeps() - sweeps_before,
                                 &move});
  }

  void judge() {
    Verdict& verdict = verdict_.emplace();
    verdict.timestamp = timestamp_;
    if (!seat_.settings.check_errors) return;

    // Rounded as the client's was, so that even a tolerance of 0 blames no rounding.
    const double error = distance(wire::kPositionGrid.round(character_.pose().position), message_.position);
    const std::size_t wrong_field = first_wrong_field();
    const bool is_too_far = error > seat_.settings.position_tolerance;
    verdict.is_correction = is_too_far || wrong_field != 0;
    if (verdict.is_correction) {
      verdict.reason = is_too_far ? 0 : wrong_field;
      verdict.corrected = character_.state;
      verdict.is_large = wrong_field != 0 || error > seat_.settings.large_correction_distance;
    }
    seat_.observers.tell(MoveChecked{seat_.player, timestamp_, verdict.is_correction});
  }

  /// Counted from 1, as in Reply::reason.
  std::size_t first_wrong_field() const {
    const std::vector<Field>& fields = character_.loadout().fields();
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i].flags.checked && fields[i].differs(message_.claimed, character_.state)) return i + 1;
    }
    return 0;
  }

  bool may_reply(Time now, const Verdict& verdict) {
    const NetcodeSettings& settings = seat_.settings;
    if (!verdict.is_correction) return acks_.pass(now, settings.ack_interval);
    const Time soonest = std::min(settings.correction_interval, settings.large_correction_interval);
    return corrections_.pass(now, verdict.is_large ? soonest : settings.correction_interval);
  }

  void reply(Reply& reply, Outgoing& outgoing) const {
    serialise(outgoing.bits, reply, character_.loadout());
    outgoing.moves.push_back(reply.timestamp);
    if (reply.is_correction) seat_.observers.tell(CorrectionSent{seat_.player, reply.timestamp});
  }

  Seat seat_;
  Character& character_;
  MoveMessage message_;

  WireTime timestamp_{};  ///< The client's clock, as far as it has been simulated.
  Move last_move_;
  std::optional<Time> last_heard_;
  WireTime forced_{};  ///< Of the present silence.

  std::optional<Verdict> verdict_;  ///< On the latest move of this tick.
  Throttle acks_;
  Throttle corrections_;
};

}  // namespace

std::unique_ptr<Server> make_server(const Seat& seat) { return std::make_unique<CheckingServer>(seat); }

}  // namespace lagbench::timestamped
