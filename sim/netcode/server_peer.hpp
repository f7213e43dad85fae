#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/netcode/connection.hpp"
#include "sim/netcode/match.hpp"
#include "sim/netcode/snapshot.hpp"

namespace lagbench {

/// The server's machine.
class ServerPeer {
 public:
  /// Takes a pair of links for each player.
  ServerPeer(const Match& match, std::span<LinkPair> links, const Observers& observers);
  ServerPeer(const ServerPeer&) = delete;
  ServerPeer& operator=(const ServerPeer&) = delete;

  /// Reads packets and runs their moves, then answers and replicates.
  void tick(const Tick& tick);

  /// Null for a spectator.
  Character* character(PlayerId player) { return remotes_[player].character.get(); }

 private:
  /// A player, as the server knows it. A spectator has only the connection.
  struct Remote {
    Connection connection;
    Outgoing outgoing;
    std::unique_ptr<Character> character;
    std::unique_ptr<Server> netcode;
  };

  static void serve(Remote& remote, const Tick& tick);
  bool take_replication_turn(Time now);
  void replicate(Time now);

  const Observers& observers_;
  World world_;
  std::vector<Remote> remotes_;
  SnapshotWriter snapshot_;
  Cadence replication_;
  std::int64_t next_replication_ = 0;
};

}  // namespace lagbench
