#include "sim/netcode/proxy.hpp"

namespace lagbench {

Proxy::Proxy(const CharacterSetup& setup, World& world, const NetcodeSettings& settings)
    : context_(setup.context(world, Role::kProxy)), smoother_(settings) {}

void Proxy::take(const Pose& replicated, WireTime server_time) {
  smoother_.jump(capsule_.value_or(replicated), replicated, server_time);
  capsule_ = replicated;
}

std::optional<Pose> Proxy::advance(const Tick& frame) {
  if (!capsule_) return std::nullopt;
  context_.clock = frame.now;
  context_.loadout.model().extrapolate(*capsule_, seconds(frame.elapsed), context_);
  smoother_.advance(frame.elapsed, !is_zero(capsule_->velocity));
  return smoother_.drawn(*capsule_);
}

}  // namespace lagbench
