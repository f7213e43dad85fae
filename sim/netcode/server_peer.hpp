#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/netcode/host_view.hpp"
#include "sim/netcode/replicator.hpp"

namespace lagbench {

/// The server's machine.
class ServerPeer {
 public:
  /// Takes a pair of links for each player.
  ServerPeer(const Match& match, std::span<LinkPair> links, const Observers& observers);
  ServerPeer(const ServerPeer&) = delete;
  ServerPeer& operator=(const ServerPeer&) = delete;

  /// Gives a character that has no client its input for the next tick.
  void steer(PlayerId player, const Input& input) { guests_[player].input = input; }

  /// Moves the world, reads packets and runs their moves, then answers and replicates.
  void tick(const Tick& tick);

  /// Null for a spectator.
  Character* character(PlayerId player) { return guests_[player].character.get(); }

 private:
  /// A player, as the server knows it. A spectator has only the connection.
  struct Guest {
    Connection connection;
    Outgoing outgoing;
    std::unique_ptr<Character> character;
    std::unique_ptr<Server> netcode;  ///< Null without a client.
    Input input;
  };

  bool is_playing(PlayerId player, Time now) const {
    return guests_[player].character && match_.attendance[player].covers(now);
  }
  void advance_world(const Tick& tick);
  void take_turn(PlayerId player, const Tick& tick);
  static void serve(Guest& guest, const Tick& tick);
  void play(PlayerId player, const Tick& tick);
  void send_packets(Time now);

  const Match& match_;
  const Observers& observers_;
  World world_;
  std::vector<Guest> guests_;
  Replicator replicator_;
  std::optional<HostView> host_view_;
};

}  // namespace lagbench
