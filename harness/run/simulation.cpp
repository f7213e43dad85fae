#include "harness/run/simulation.hpp"

#include <algorithm>
#include <numeric>

#include "harness/run/controller.hpp"
#include "harness/run/links.hpp"
#include "sim/netcode/client_peer.hpp"
#include "sim/netcode/server_peer.hpp"

namespace lagbench {
namespace {

/// Counts off one peer's frames or ticks.
class Metronome {
 public:
  explicit Metronome(const Cadence& cadence) : cadence_(cadence), next_{cadence.phase, period_of(cadence.rate)} {}

  const Tick& next() const { return next_; }

  void advance() {
    const Time time = cadence_.beat(++number_);
    next_ = {time, time - next_.now};
  }

 private:
  Cadence cadence_;
  std::int64_t number_ = 0;
  Tick next_;
};

std::vector<bool> choose_viewers(const Scenario& scenario) {
  std::vector<PlayerId> order(scenario.players.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](PlayerId player) { return scenario.is_spectator(player); });
  std::vector<bool> is_viewer(order.size());
  for (std::size_t i = 0; i < std::min(order.size(), kMostViewers); ++i) is_viewer[order[i]] = true;
  return is_viewer;
}

class Simulation {
 public:
  Simulation(const Scenario& scenario, const Observers& observers)
      : observers_(observers),
        to_come_(scenario.interventions),
        links_(make_links(scenario)),
        server_(scenario.match, links_, observers) {
    const std::vector<bool> is_viewer = choose_viewers(scenario);
    for (PlayerId id = 0; id < scenario.players.size(); ++id) {
      const Player& player = scenario.players[id];
      const Luck luck(scenario.seed, player.name);
      const auto& setup = scenario.match.characters[id];
      clients_.push_back(std::make_unique<ClientPeer>(scenario.match, id, is_viewer[id], links_[id], observers));
      controllers_.emplace_back(player, luck, setup ? setup->loadout->model().pose(setup->spawn) : Pose{});
      const Time drawn_phase = scaled(period_of(player.frame_rate), luck.uniform(Purpose::kPhase));
      metronomes_.emplace_back(Cadence{player.frame_rate, player.phase.value_or(drawn_phase)});
    }
    metronomes_.emplace_back(Cadence{scenario.match.server.tick_rate});
  }

  void run_until(Time end) {
    // At one instant events come first, then the clients go in order, and then the server.
    EventQueue<std::size_t> turns;
    for (std::size_t peer = 0; peer < metronomes_.size(); ++peer)
      turns.push({metronomes_[peer].next().now, peer, peer});

    const Time last_instant = end - 1ns;
    while (turns.has_due(last_instant)) {
      const std::size_t peer = turns.pop().item;
      const PlayerId id = peer == clients_.size() ? kServerViewer : static_cast<PlayerId>(peer);
      observers_.tell(TurnEdge{id, false});
      take_turn(peer, metronomes_[peer].next());
      observers_.tell(TurnEdge{id, true});
      metronomes_[peer].advance();
      turns.push({metronomes_[peer].next().now, peer, peer});
    }
    report_unread_packets(last_instant);
  }

 private:
  void intervene_until(Time now) {
    for (; !to_come_.empty() && to_come_.front().at <= now; to_come_ = to_come_.subspan(1)) {
      const TimedIntervention& next = to_come_.front();
      Character* character =
          next.side == Role::kServer ? server_.character(next.player) : clients_[next.player]->character();
      LAGBENCH_CHECK(character != nullptr);
      intervene(*character, next.what, next.at);
    }
  }

  void take_turn(std::size_t peer, const Tick& tick) {
    intervene_until(tick.now);
    if (peer == clients_.size()) return server_.tick(tick);
    clients_[peer]->frame(tick, controllers_[peer].poll(tick.now, clients_[peer]->position()));
  }

  // The link delivered them, even if their peer had no frame left in which to read them.
  void report_unread_packets(Time now) {
    for (PlayerId player = 0; player < links_.size(); ++player) {
      for (const Direction direction : {Direction::kUplink, Direction::kDownlink}) {
        while (const std::optional<Arrival> arrival = links_[player][direction].receive(now)) {
          observers_.tell(PacketArrived{player, direction, *arrival});
        }
      }
    }
  }

  const Observers& observers_;
  std::span<const TimedIntervention> to_come_;
  std::vector<LinkPair> links_;
  ServerPeer server_;
  std::vector<std::unique_ptr<ClientPeer>> clients_;
  std::vector<Controller> controllers_;
  std::vector<Metronome> metronomes_;  ///< The clients', then the server's.
};

}  // namespace

void simulate(const Scenario& scenario, const Observers& observers) {
  Simulation(scenario, observers).run_until(scenario.duration);
}

}  // namespace lagbench
