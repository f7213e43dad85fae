#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/movement/character.hpp"
#include "sim/netcode/bit_stream.hpp"
#include "sim/netcode/observers.hpp"
#include "sim/netcode/settings.hpp"

// The seam between a run and a netcode. A netcode predicts one character and keeps it in step with the server. Packet
// headers, the reliable channel, snapshots, proxies and smoothing lie outside it.

namespace lagbench {

/// A netcode's part of the next packet. Left empty, it asks for no packet.
struct Outgoing {
  BitWriter bits;
  std::vector<WireTime> moves;  ///< Those that it carries or answers, for observers.

  void clear() {
    bits.clear();
    moves.clear();
  }
};

struct Drawn {
  Pose pose;  ///< In the frame of its base.

  Vec3 shift;  ///< How far corrections moved it in this frame, other than by bringing news of a teleport.
};

/// Where a client gets its input: once for each move that it makes.
class Controls {
 public:
  virtual ~Controls() = default;

  /// The input at an instant since the frame before, ready to become a move. Instants must not go back. A tap shows in
  /// the first reading at or after it, and in no other.
  virtual Input read(Time at) = 0;
};

class Client {
 public:
  virtual ~Client() = default;

  /// Reads all that its Server wrote to one packet. Late and repeated packets never get here.
  virtual void receive(Time now, BitReader& reader) = 0;
  /// Makes any number of moves. The frame's `elapsed` is by the client's own clock. If the character's outbox is not
  /// empty afterwards, a packet leaves anyway.
  virtual void frame(const Tick& frame, Controls& controls, Outgoing& outgoing) = 0;
  virtual Drawn drawn() const = 0;
};

class Server {
 public:
  virtual ~Server() = default;

  /// Reads all that its Client wrote to one packet, which may be late or repeated.
  virtual void receive(Time now, BitReader& reader) = 0;
  virtual void tick(const Tick& tick, Outgoing& outgoing) = 0;
};

/// What one end of a netcode works with. All of it outlives that end.
struct Seat {
  PlayerId player;
  std::size_t player_count;  ///< Spectators too.
  Character& character;
  const NetcodeSettings& settings;
  const Observers& observers;
  const ServerSettings& server;
  Time joined;
};

/// Steps the server's copy of a character. The record refers to the character and the move.
inline MoveRun run_on_server(PlayerId player, Character& character, const Move& move, WireTime timestamp) {
  const Pose from = character.pose();
  const std::uint64_t sweeps_before = character.context.world.sweeps();
  character.step(move);
  const Pose to = character.local_pose();
  return {player,
          character.context.clock,
          timestamp,
          move.delta,
          false,
          from,
          in_world(to, character.context.world.peer()),
          character.state,
          character.context.world.sweeps() - sweeps_before,
          &move,
          to.position};
}

struct Netcode {
  std::string name;
  std::string help;
  std::function<std::unique_ptr<Client>(const Seat&)> make_client;
  std::function<std::unique_ptr<Server>(const Seat&)> make_server;
  std::vector<std::string> ignored_settings;  ///< Keys under `netcode`. A scenario that sets one gets a warning.
};

}  // namespace lagbench
