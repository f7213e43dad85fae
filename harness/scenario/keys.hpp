#pragma once

// The parts of the scenario format, one source file each. Internal to the loader.

#include <memory>
#include <vector>

#include "harness/registry.hpp"
#include "harness/scenario/scenario.hpp"
#include "harness/scenario/section.hpp"

namespace lagbench {

// network_keys.cpp

struct Network {
  LinkProfile up;
  LinkProfile down;
};

Form network_form(const Registry& registry);
/// Lays a `network` map over what earlier layers have set.
void read_network(const Node& map, const Registry& registry, Network& network, Warnings& warnings);

// movement_keys.cpp

struct Movement : MovementSettings {
  std::size_t model = 0;  ///< Its place in the registry.
};

Form movement_form(const Registry& registry);
void read_movement(const Node& map, const Registry& registry, Movement& movement, Warnings& warnings);

// ability_keys.cpp

/// By place in the registry; empty where an ability is not in use.
using Abilities = std::vector<std::optional<AbilityChoice>>;

Form abilities_form(const Registry& registry);
void read_abilities(const Node& map, const Registry& registry, Abilities& abilities);
/// Turns on, with its defaults, the ability that has this action. Anything else that it is not, is an error.
void enable_action(const Node& action, const Registry& registry, Abilities& abilities);

// netcode_keys.cpp

Form netcode_form(const Registry& registry);
void read_netcode(const Node& map, const Registry& registry, Match& match, Warnings& warnings);
Form server_form();
void read_server(const Node& map, ServerSettings& server, Warnings& warnings);

// level_keys.cpp

struct Site {
  std::shared_ptr<const Level> level;
  std::vector<std::string> solid_names;  ///< By SolidId, for messages.
};

Form level_form();
Site read_level(const Node& map);

// input_keys.cpp

Form inputs_form();
/// The nodes of a list of inputs that name actions.
std::vector<const Node*> actions_named_in(const Node& list);
std::vector<ScriptedInput> read_inputs(const Node& list, const Loadout& loadout, Time duration, Warnings& warnings);
Section<BotSettings> bot_keys();

// player_keys.cpp

/// What a scenario sets for all players, and each may override.
struct Kit {
  Network network;
  Movement movement;
  Abilities abilities;
};

Form players_form(const Registry& registry);
void read_players(const Node& map, const Registry& registry, const Kit& common, const Site& site, Scenario& scenario);

// event_keys.cpp

Form events_form();
void read_events(const Node& list, Scenario& scenario);

// gate_keys.cpp

Form tolerances_form();
/// Reads `expect`, `gate` and `tolerance` from the top of a scenario whose players are known.
void read_verdict_keys(const Node& root, const Registry& registry, Scenario& scenario);

// scenario_keys.cpp

/// The keys of a scenario once `extends` and `variants` have been resolved.
Form settings_form(const Registry& registry);
Scenario read_scenario(const Node& root, const Registry& registry);

}  // namespace lagbench
