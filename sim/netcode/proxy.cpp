#include "sim/netcode/proxy.hpp"

#include <utility>

namespace lagbench {

Proxy::Proxy(const CharacterSetup& setup, World& world, const NetcodeSettings& settings)
    : context_(setup.context(world, Role::kProxy)), smoother_(settings), anchor_(settings.smooth_anchor) {}

void Proxy::take(const Pose& replicated, WireTime server_time) {
  Pose from = capsule_.value_or(replicated);
  if (anchor_ == SmoothAnchor::kCenter) {
    from.position.z +=
        context_.settings.capsule(from.stance).half_height - context_.settings.capsule(replicated.stance).half_height;
  }
  teleported_ = teleported_ || from.teleports != replicated.teleports;
  smoother_.jump(from, replicated, server_time);
  capsule_ = replicated;
}

std::optional<Proxy::Picture> Proxy::advance(const Tick& frame) {
  if (!capsule_) return std::nullopt;
  context_.clock = frame.now;
  context_.loadout.model().extrapolate(*capsule_, seconds(frame.elapsed), context_);
  smoother_.advance(frame.elapsed, !is_zero(capsule_->velocity));
  return Picture{smoother_.drawn(*capsule_), std::exchange(teleported_, false)};
}

}  // namespace lagbench
