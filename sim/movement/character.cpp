#include "sim/movement/character.hpp"

#include "sim/core/angles.hpp"
#include "sim/movement/ability.hpp"

namespace lagbench {
namespace {

constexpr std::size_t kUsualMessages = 8;

Vec3 in_world_axes(const Input& input, const View& view) {
  if (is_zero(input.stick)) return input.move;
  const Vec3 forward = heading(view.yaw);
  return input.move + forward * input.stick.x + cross(kUp, forward) * input.stick.y;
}

/// Calls `visit(field, offset)` for each field in a move's payload.
template <class Visit>
void for_each_sent(const Loadout& loadout, const Visit& visit) {
  if (loadout.payload_size() == 0) return;
  std::size_t offset = 0;
  for (const Field& field : loadout.fields()) {
    if (!field.flags.sent) continue;
    visit(field, offset);
    offset += size_of(field.type);
  }
}

bool is_finite(const Vec3& v) { return std::isfinite(v.x + v.y + v.z); }

}  // namespace

Character::Character(const CharacterSetup& setup, World& world, Role role)
    : state(setup.spawn), context(setup.context(world, role)) {
  context.outbox.reserve(kUsualMessages);
}

Move Character::make_move(Input input, WireTime delta) {
  call_hooks(&Extension::on_input, state, context, input);

  Move move{.delta = delta,
            .view = {kViewGrid.round(input.view.yaw), kViewGrid.round(input.view.pitch)},
            .actions = input.actions};
  move.acceleration =
      kAccelerationGrid.round(loadout().model().acceleration(state, in_world_axes(input, move.view), context));
  for_each_sent(loadout(), [&](const Field& field, std::size_t offset) {
    std::ranges::copy(field.bytes(state), move.payload.data() + offset);
  });
  return move;
}

void Character::step(const Move& move) {
  for_each_sent(loadout(), [&](const Field& field, std::size_t offset) {
    std::copy_n(move.payload.data() + offset, size_of(field.type), field.bytes(state).data());
  });
  loadout().model().step(state, move, context);
  LAGBENCH_CHECK(is_finite(pose().position));
}

void Character::rewind(const State& earlier) {
  State rewound = earlier;
  for (const Field& field : loadout().fields()) {
    if (!field.flags.saved) field.copy(state, rewound);
  }
  state = rewound;
}

bool Character::can_combine(const Move& earlier, const State& earlier_start, const Move& next) {
  if (earlier.actions != next.actions) return false;
  for (const Field& field : loadout().fields()) {
    if (field.flags.blocks_combining && field.differs(earlier_start, state)) return false;
  }
  for (const AbilitySlot& slot : loadout().abilities()) {
    if (!slot.extension.can_combine) continue;
    State start = earlier_start;
    if (!slot.extension.can_combine(Ability(slot, start, context), Ability(slot, state, context))) return false;
  }
  return loadout().model().can_combine({earlier, earlier_start}, {next, state});
}

void Character::on_peer_tick(const Tick& tick) {
  context.clock = tick.now;
  const double elapsed_s = seconds(tick.elapsed);
  call_hooks(&Extension::on_peer_tick, state, context, elapsed_s);
}

void Character::on_message(const Message& message) {
  const AbilitySlot& slot = loadout().abilities().at(message.ability);
  Ability ability(slot, state, context);
  if (slot.extension.on_message) slot.extension.on_message(ability, message.value);
}

}  // namespace lagbench
