#include "sim/netcode/host_view.hpp"

namespace lagbench {

HostView::HostView(const Match& match, PlayerId host, World& world, const Observers& observers)
    : match_(match), host_(host), observers_(observers), settings_(match.settings), seen_(match.characters.size()) {
  settings_.smooth_location_time = settings_.listen_smooth_location_time;
  settings_.smooth_rotation_time = settings_.listen_smooth_rotation_time;
  for (PlayerId player = 0; player < seen_.size(); ++player) {
    if (const auto& setup = match.characters[player])
      seen_[player].proxy = std::make_unique<Proxy>(*setup, world, settings_, false);
  }
}

void HostView::draw(const Tick& tick, PlayerId player, const Character& character) {
  Seen& seen = seen_[player];

  const Pose pose = character.local_pose();
  const bool teleported = character.context.unsaved.teleported;
  if (!match_.attendance[player].is_remote()) {
    return observers_.tell(CharacterDrawn{
        tick.now, host_, player, as_seen(pose, character.context.world.peer()), {}, teleported, pose.position});
  }

  // A tick that brought no move brings no news, and must not restart a linear smoothing. A buffer needs its rests.
  const bool is_at_rest = is_zero(pose.velocity) && settings_.smoothing == Smoothing::kInterpolated;
  if (seen.latest != pose || is_at_rest) seen.proxy->take(seen.latest.emplace(pose), to_wire(tick.now));
  if (const std::optional<Proxy::Picture> picture = seen.proxy->advance(tick, tick.now)) {
    observers_.tell(CharacterDrawn{tick.now, host_, player, picture->pose, {}, picture->teleported});
  }
}

}  // namespace lagbench
