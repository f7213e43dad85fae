#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "harness/io/words.hpp"
#include "harness/scenario/keys.hpp"
#include "harness/scenario/spawning.hpp"

namespace lagbench {
namespace {

constexpr int kMostPlayers = 1000;
constexpr std::size_t kLongestName = 200;

/// One entry of `players`, which may stand for a crowd.
struct Group : Player {
  Kit kit;
  bool spectator = false;
  std::optional<int> count;
  std::optional<Vec3> spawn;
  double yaw = 0;
  Warnings warnings;
};

Section<Group> group_keys(const Registry& registry) {
  Section<Group> keys;
  keys.add("spectator", &Group::spectator, form::flag(), "Only watches: it has no character, and no part in total.");
  keys.add("count", &Group::count, form::integer(1, kMostPlayers), "Makes this many players, NAME-1 and so on.");
  keys.add("spawn", &Group::spawn, form::with_optional_z(form::position()),
           "Its feet. It settles on a floor within a step, or else falls. A crowd stands around this place.")
      .by_default("apart, near the origin");
  keys.add("yaw", &Group::yaw, form::number("degrees", -360, 360), "The way that it faces and looks at first.");
  keys.add("frame_rate", &Player::frame_rate, form::number("Hz", 1, 10'000), "Frames a second.");
  keys.add("phase", &Player::phase, form::time(0s, kLongestRun), "The time of its first frame.")
      .by_default("within one frame, by the seed");
  keys.add("network", form::repeating("network", network_form(registry)), "Overrides for its link.",
           [&](const Node& node, Group& group) { read_network(node, registry, group.kit.network, group.warnings); });
  keys.add("movement", form::repeating("movement", movement_form(registry)), "Overrides for its character.",
           [&](const Node& node, Group& group) { read_movement(node, registry, group.kit.movement, group.warnings); });
  keys.add("abilities", form::repeating("abilities", abilities_form(registry)), "Overrides for its abilities.",
           [&](const Node& node, Group& group) { read_abilities(node, group.kit.abilities); });
  keys.add("inputs", inputs_form(), "Its script, in any order.");
  keys.add("bot", bot_keys().form(), "Steers it until the script's first move or stick.",
           [](const Node& node, Group& group) { group.bot = bot_keys().read(node); });
  return keys;
}

void refuse_character_keys(const Node& spectator) {
  for (const char* key : {"spawn", "yaw", "movement", "abilities", "inputs", "bot"}) {
    if (const Node* entry = spectator.find(key)) {
      throw InputError(entry->key_place, entry->path + " needs a character; remove it, or remove spectator");
    }
  }
}

void check_name(const std::string& name, const Node& node, const Scenario& scenario) {
  const auto refuse = [&](const std::string& complaint) { return InputError(node.key_place, complaint); };
  if (name.empty() || name.size() > kLongestName)
    throw refuse(fmt::format("give this player a name of 1 to {} bytes", kLongestName));
  if (name == "server" || name == "total")
    throw refuse(fmt::format("players.{} has a reserved name; choose another", name));
  if (std::ranges::find(scenario.players, name, &Player::name) != scenario.players.end()) {
    throw refuse(fmt::format("two players are called {}; rename one", name));
  }
  if (scenario.players.size() == kMostPlayers)
    throw refuse(fmt::format("there are over {} players; use fewer", kMostPlayers));
}

std::shared_ptr<const Loadout> loadout_of(const Kit& kit, const Registry& registry, const Node& node) {
  const NamedModel& model = registry.models[kit.movement.model];
  const std::vector<AbilityChoice> chosen = abilities_in_use(kit.abilities, node);
  if (!chosen.empty() && !model.takes_abilities) {
    throw node.error(fmt::format("has the ability {}, and the model {} takes none; remove one",
                                 chosen.front().extension.name, model.name));
  }
  try {
    return std::make_shared<const Loadout>(model.model, chosen, kit.features);
  } catch (const std::length_error& error) {
    throw node.error(fmt::format("has too many abilities: {}; use fewer", error.what()));
  }
}

void warn_of_unused_movement_keys(const Movement& movement, const NamedModel& model, const Loadout& loadout,
                                  Warnings& warnings) {
  for (const Node* key : movement.given) {
    if (!model.uses_setting(key->key)) warnings.push_back(key->warning("has no effect with model: " + model.name));
    for (const AbilitySlot& ability : loadout.abilities()) {
      if (!find_keyword(key->key, ability.extension.replaced_settings)) continue;
      warnings.push_back(key->warning("is replaced by the ability " + ability.extension.name + "; use its settings"));
    }
  }
}

/// Also reads the group's inputs, since they and its abilities depend on each other.
CharacterSetup equip(Group& group, const Node& node, const Registry& registry, Time duration) {
  const Node& inputs = node.find_or_empty("inputs");
  Kit& kit = group.kit;
  for (const std::string& name : kit.movement.preset_abilities) enable_ability(name, kit.abilities);
  for (const Node* action : actions_named_in(inputs)) enable_action(*action, kit.abilities);
  kit.features.forced_input = has_forced_input(inputs);

  CharacterSetup setup{loadout_of(group.kit, registry, node), static_cast<const MovementSettings&>(group.kit.movement)};
  group.inputs = read_inputs(inputs, *setup.loadout, duration, group.warnings);
  warn_of_unused_movement_keys(kit.movement, registry.models[kit.movement.model], *setup.loadout, group.warnings);
  return setup;
}

void add_members(Group& group, const Node& node, const Registry& registry, Spawner& spawner, Scenario& scenario) {
  std::optional<CharacterSetup> setup;
  if (!group.spectator) setup = equip(group, node, registry, scenario.duration);
  if (group.phase >= scenario.duration) throw node.find("phase")->error("is not before the end of the run; lower it");
  group.group = node.key;
  group.up.profile = group.kit.network.up;
  group.down.profile = group.kit.network.down;

  for (int member = 1; member <= group.count.value_or(1); ++member) {
    group.name = group.count ? fmt::format("{}-{}", node.key, member) : node.key;
    check_name(group.name, node, scenario);
    if (setup) {
      setup->spawn = group.spawn && member == 1 ? spawner.at(*group.spawn, group.yaw, *setup, *node.find("spawn"))
                                                : spawner.near(group.spawn.value_or(Vec3{}), group.yaw, *setup, node);
    }
    scenario.players.push_back(static_cast<const Player&>(group));
    scenario.match.characters.push_back(setup);
  }
  scenario.warnings.insert(scenario.warnings.end(), group.warnings.begin(), group.warnings.end());
}

}  // namespace

Form players_form(const Registry& registry) { return form::named("NAME", group_keys(registry).form()); }

void read_players(const Node& map, const Registry& registry, const Kit& common, const Site& site, Scenario& scenario) {
  if (map.children.size() > kMostPlayers) throw map.error(fmt::format("has over {} entries; use fewer", kMostPlayers));
  const Section<Group> keys = group_keys(registry);
  Spawner spawner(site);
  std::vector<Group> groups;
  for (const Node& node : map.children) {
    Group& group = groups.emplace_back(Group{{}, common});
    keys.read(node, group);
    if (group.spectator) refuse_character_keys(node);
    if (group.spawn) spawner.reserve(*group.spawn);
  }
  if (std::ranges::all_of(groups, &Group::spectator)) {
    throw map.error("has nobody who plays: add a player, such as runner: {bot: wander}");
  }
  for (std::size_t i = 0; i < groups.size(); ++i) add_members(groups[i], map.children[i], registry, spawner, scenario);
}

}  // namespace lagbench
