#include "sim/netcode/client_peer.hpp"

#include <utility>

#include "sim/netcode/ability_sync.hpp"
#include "sim/netcode/snapshot.hpp"

namespace lagbench {
namespace {

/// Passes a player's input through the stuns, the abilities and their `sync`.
class OwnerControls final : public Controls {
 public:
  OwnerControls(PlayerId player, Character& character, const Hands& hands, Actions& held, const Observers& observers)
      : player_(player), character_(character), hands_(hands), held_(held), observers_(observers) {}

  Input read(Time at) override {
    const Input given = hands_(at);
    observers_.tell(InputGiven{player_, at, given});
    Input input = character_.shape_input(given);
    const Actions held_before = std::exchange(held_, input.actions);
    input.actions = sync_owner_actions(character_.context, held_, held_before);
    return input;
  }

 private:
  PlayerId player_;
  Character& character_;
  const Hands& hands_;
  Actions& held_;
  const Observers& observers_;
};

}  // namespace

ClientPeer::ClientPeer(const Match& match, PlayerId player, bool is_viewer, LinkPair& links, const Observers& observers)
    : match_(match),
      player_(player),
      is_viewer_(is_viewer),
      observers_(observers),
      world_(*match.level, Side::kClient),
      connection_(player, Direction::kUplink, links, observers),
      proxies_(is_viewer || match.level->players_collide() ? match.characters.size() : 0) {
  if (const auto& setup = match.characters[player]) {
    netcode_ =
        match.netcode.make_client(match.seat(player, character_.emplace(*setup, world_, Role::kOwner), observers));
  }
  for (PlayerId other = 0; other < proxies_.size(); ++other) {
    const auto& setup = match.characters[other];
    if (other != player && setup) proxies_[other] = std::make_unique<Proxy>(*setup, world_, match.settings);
  }
}

void ClientPeer::frame(const Tick& frame, Time clocked, const Hands& hands) {
  outgoing_.clear();
  if (character_) character_->context.clock = frame.now;
  read_packets(frame.now);

  const Time server_time = server_clock_.read(frame);
  world_.advance(server_time, frame.elapsed);
  place_capsules();
  if (character_) {
    play(*character_, {frame.now, clocked}, hands);
    draw_own(*character_, frame);
  }
  advance_proxies(frame, server_time);
  connection_.send(frame.now, outgoing_);
}

void ClientPeer::read_packets(Time now) {
  while (std::optional<Incoming> packet = connection_.receive(now)) {
    if (character_) take_messages(connection_.reliable(), *character_);
    if (packet->is_stale) continue;
    if (packet->has_netcode_part) netcode_->receive(now, packet->reader);
    if (packet->has_snapshot) read_snapshot(packet->reader, now);
  }
}

void ClientPeer::read_snapshot(BitReader& reader, Time now) {
  SnapshotHeader header;
  serialise(reader, header);
  server_clock_.hear(header.server_time, now);
  if (proxies_.empty() && match_.level->props().empty()) return;

  for (PlayerId other = 0; match_.features.presence && other < match_.characters.size(); ++other) {
    if (!wire::flag(reader, false) && other < proxies_.size() && proxies_[other]) proxies_[other]->forget();
  }
  for (std::size_t i = 0; i < header.entries; ++i) read_entry(reader, header.server_time);
}

void ClientPeer::read_entry(BitReader& reader, WireTime server_time) {
  if (!match_.level->props().empty() && peek_entry(reader) >= match_.characters.size()) {
    PropEntry prop;
    serialise(reader, prop);
    return world_.place_prop(prop.number - match_.characters.size(), prop.origin, prop.axes);
  }

  SnapshotEntry entry;
  serialise(reader, entry, match_.features);
  if (proxies_.empty()) return;
  LAGBENCH_CHECK(entry.player < proxies_.size() && proxies_[entry.player]);
  proxies_[entry.player]->take(entry.pose, server_time);
}

void ClientPeer::place_capsules() {
  if (!match_.level->players_collide()) return;
  for (PlayerId other = 0; other < proxies_.size(); ++other) {
    if (proxies_[other]) world_.place_character(other, proxies_[other]->capsule());
  }
}

void ClientPeer::play(Character& character, const Tick& frame, const Hands& hands) {
  character.on_peer_tick(frame);
  OwnerControls controls(player_, character, hands, held_, observers_);
  netcode_->frame(frame, controls, outgoing_);
  post_messages(character, connection_.reliable());
  if (match_.level->players_collide()) world_.place_character(player_, character.capsule());
}

void ClientPeer::draw_own(Character& character, const Tick& frame) {
  const Drawn drawn = netcode_->drawn();
  const bool heard_of_teleport = std::exchange(drawn_teleports_, drawn.pose.teleports) != drawn.pose.teleports;
  const bool teleported = std::exchange(character.context.unsaved.teleported, false) || heard_of_teleport;
  if (teleported) own_offset_ = {};
  const Vec3 offset = decay_offset(own_offset_ - drawn.shift, frame.elapsed, match_.settings.owner_smoothing);
  const Vec3 jolt = drawn.shift + offset - std::exchange(own_offset_, offset);
  Pose pose = as_seen(drawn.pose, world_);
  pose.position += offset;
  observers_.tell(CharacterDrawn{frame.now, player_, player_, pose, jolt, teleported, drawn.pose.position});
}

void ClientPeer::advance_proxies(const Tick& frame, Time server_time) {
  for (PlayerId other = 0; other < proxies_.size(); ++other) {
    if (!proxies_[other]) continue;
    const std::optional<Proxy::Picture> picture = proxies_[other]->advance(frame, server_time);
    if (picture && is_viewer_)
      observers_.tell(CharacterDrawn{frame.now, player_, other, picture->pose, {}, picture->teleported});
  }
}

}  // namespace lagbench
