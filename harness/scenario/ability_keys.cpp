#include "harness/io/words.hpp"
#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

// An extension's times are seconds, and a form's are nanoseconds.
double form_units_in(const ExtensionSetting& setting) {
  return setting.type == ExtensionSetting::Type::kTime ? 1e9 : 1;
}

Form form_of(const ExtensionSetting& setting) {
  if (setting.type == ExtensionSetting::Type::kFlag) return form::flag();
  if (setting.type == ExtensionSetting::Type::kTime)
    return form::time(scaled(1s, setting.least), scaled(1s, setting.most));
  return form::number(setting.unit, setting.least, setting.most);
}

Section<AbilityChoice> ability_keys(const Extension& extension) {
  Section<AbilityChoice> keys;
  for (std::size_t i = 0; i < extension.settings.size(); ++i) {
    const ExtensionSetting& setting = extension.settings[i];
    const Form value = form_of(setting);
    const double scale = form_units_in(setting);
    keys.add(setting.name, value, setting.help,
             [=](const Node& node, AbilityChoice& choice) { choice.settings[i] = read_scalar(node, value) / scale; })
        .by_default(scalar_text(std::round(setting.default_value * 1e9) / (1e9 / scale), value));
  }
  if (!extension.actions.empty()) {
    keys.add("sync", &AbilityChoice::sync, form::choice({"predicted", "rpc", "server-first", "client-only"}),
             "How the server learns that its key is held: in the move, by a reliable message, by a request that the "
             "client waits on, or never.");
  }
  return keys;
}

AbilityChoice& enabled(const Registry& registry, std::size_t index, Abilities& abilities) {
  abilities.resize(registry.extensions.size());
  std::optional<AbilityChoice>& choice = abilities[index];
  return choice ? *choice : choice.emplace(with_defaults(registry.extensions[index]));
}

}  // namespace

Form abilities_form(const Registry& registry) {
  Section<Abilities> keys;
  for (const Extension& extension : registry.extensions) {
    keys.add(extension.name, ability_keys(extension).form(), extension.help);
  }
  return keys.form();
}

void read_abilities(const Node& map, const Registry& registry, Abilities& abilities) {
  for (std::size_t i = 0; i < registry.extensions.size(); ++i) {
    const Extension& extension = registry.extensions[i];
    if (const Node* entry = map.find(extension.name))
      ability_keys(extension).read(*entry, enabled(registry, i, abilities));
  }
}

void enable_action(const Node& action, const Registry& registry, Abilities& abilities) {
  std::vector<std::string> names = built_in_actions();
  const std::size_t built_in = names.size();
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < registry.extensions.size(); ++i) {
    for (const std::string& name : registry.extensions[i].actions) {
      names.push_back(name);
      owners.push_back(i);
    }
  }
  const std::size_t index = read_choice(action, names);
  if (index >= built_in) enabled(registry, owners[index - built_in], abilities);
}

}  // namespace lagbench
