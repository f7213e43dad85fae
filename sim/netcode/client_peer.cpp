#include "sim/netcode/client_peer.hpp"

#include <utility>

#include "sim/netcode/ability_sync.hpp"
#include "sim/netcode/snapshot.hpp"

namespace lagbench {

ClientPeer::ClientPeer(const Match& match, PlayerId player, bool is_viewer, LinkPair& links, const Observers& observers)
    : match_(match),
      player_(player),
      observers_(observers),
      world_(*match.level),
      connection_(player, Direction::kUplink, links, observers),
      proxies_(is_viewer ? match.characters.size() : 0) {
  if (const auto& setup = match.characters[player]) {
    netcode_ =
        match.netcode.make_client(match.seat(player, character_.emplace(*setup, world_, Role::kOwner), observers));
  }
  for (PlayerId other = 0; other < proxies_.size(); ++other) {
    const auto& setup = match.characters[other];
    if (other != player && setup) proxies_[other] = std::make_unique<Proxy>(*setup, world_, match.settings);
  }
}

void ClientPeer::frame(const Tick& frame, Input input) {
  outgoing_.clear();
  if (character_) character_->context.clock = frame.now;
  read_packets(frame.now);
  if (character_) play(*character_, frame, input);
  draw_proxies(frame);
  connection_.send(frame.now, outgoing_);
}

void ClientPeer::read_packets(Time now) {
  while (std::optional<Incoming> packet = connection_.receive(now)) {
    if (character_) take_messages(connection_.reliable(), *character_);
    if (packet->is_stale) continue;
    if (packet->has_netcode_part) netcode_->receive(now, packet->reader);
    if (packet->has_snapshot && !proxies_.empty()) read_snapshot(packet->reader);
  }
}

void ClientPeer::read_snapshot(BitReader& reader) {
  SnapshotHeader header;
  serialise(reader, header);
  for (std::size_t i = 0; i < header.entries; ++i) {
    SnapshotEntry entry;
    serialise(reader, entry, match_.features);
    LAGBENCH_CHECK(entry.player < proxies_.size() && proxies_[entry.player]);
    proxies_[entry.player]->take(entry.pose, header.server_time);
  }
}

void ClientPeer::play(Character& character, const Tick& frame, Input input) {
  character.on_peer_tick(frame);
  observers_.tell(InputGiven{player_, frame.now, input});
  input = character.shape_input(input);
  const Actions held_before = std::exchange(held_, input.actions);
  input.actions = sync_owner_actions(character.context, held_, held_before);
  netcode_->frame(frame, input, outgoing_);
  post_messages(character, connection_.reliable());
  draw_own(character, frame);
}

void ClientPeer::draw_own(Character& character, const Tick& frame) {
  Drawn drawn = netcode_->drawn();
  const bool heard_of_teleport = std::exchange(drawn_teleports_, drawn.pose.teleports) != drawn.pose.teleports;
  const bool teleported = std::exchange(character.context.unsaved.teleported, false) || heard_of_teleport;
  if (teleported) own_offset_ = {};
  const Vec3 offset = decay_offset(own_offset_ - drawn.shift, frame.elapsed, match_.settings.owner_smoothing);
  const Vec3 jolt = drawn.shift + offset - std::exchange(own_offset_, offset);
  drawn.pose.position += offset;
  observers_.tell(CharacterDrawn{frame.now, player_, player_, drawn.pose, jolt, teleported});
}

void ClientPeer::draw_proxies(const Tick& frame) {
  for (PlayerId other = 0; other < proxies_.size(); ++other) {
    if (!proxies_[other]) continue;
    if (const std::optional<Proxy::Picture> picture = proxies_[other]->advance(frame)) {
      observers_.tell(CharacterDrawn{frame.now, player_, other, picture->pose, {}, picture->teleported});
    }
  }
}

}  // namespace lagbench
