#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/netcode/connection.hpp"
#include "sim/netcode/match.hpp"
#include "sim/netcode/proxy.hpp"

namespace lagbench {

/// One player's machine.
class ClientPeer {
 public:
  /// Only a viewer keeps proxies of the other characters.
  ClientPeer(const Match& match, PlayerId player, bool is_viewer, LinkPair& links, const Observers& observers);
  ClientPeer(const ClientPeer&) = delete;
  ClientPeer& operator=(const ClientPeer&) = delete;

  /// Reads packets, moves, draws and sends.
  void frame(const Tick& frame, Input input);

  /// Null for a spectator.
  Character* character() { return character_ ? &*character_ : nullptr; }

  /// Where the player believes its character to be; the origin for a spectator.
  Vec3 position() const { return character_ ? character_->pose().position : Vec3{}; }

 private:
  void read_packets(Time now);
  void read_snapshot(BitReader& reader);
  void play(Character& character, const Tick& frame, Input input);
  void draw_own(Character& character, const Tick& frame);
  void draw_proxies(const Tick& frame);

  const Match& match_;
  PlayerId player_;
  const Observers& observers_;
  World world_;
  Connection connection_;
  Outgoing outgoing_;

  std::optional<Character> character_;
  std::unique_ptr<Client> netcode_;
  Actions held_ = 0;
  Vec3 own_offset_;
  std::uint8_t drawn_teleports_ = 0;

  std::vector<std::unique_ptr<Proxy>> proxies_;  ///< By player, or empty.
};

}  // namespace lagbench
