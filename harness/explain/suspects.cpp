#include "harness/explain/suspects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "harness/experiments/tree.hpp"
#include "harness/io/words.hpp"

namespace lagbench::inquiry {
namespace {

// How long after its end an event is a likely cause, and a possible one.
constexpr Time kLikelyWake = 500ms;
constexpr Time kPossibleWake = 10s;

/// The keys by which an ability's replication can be got wrong.
constexpr std::array<const char*, 4> kReplicationKeys{"sync", "clock", "keys", "fields"};

using Suspects = std::vector<Suspect>;

/// Calls `visit(path, ability)` for each map of one ability's settings, in whichever layer.
template <class Tree, class Visit>
void for_each_ability(Tree& root, const Visit& visit) {
  const auto within = [&](Tree* map, const std::string& path) {
    if (map == nullptr) return;
    for (auto& ability : map->children) visit(path + "." + ability.key, ability);
  };
  within(root.find("abilities"), "abilities");
  within(root.find("root_motion"), "root_motion");
  for (auto& player : root.find("players")->children)
    within(player.find("abilities"), "players." + player.key + ".abilities");
}

void add_departures(const Node& node, const std::string& path, const std::string& name, Cause& cause) {
  for (const Node& child : node.children) add_departures(child, path + "." + child.key, name + "." + child.key, cause);
  if (node.kind != Node::Kind::kScalar || find_keyword(node.text, {"predicted", "move"})) return;
  cause.text += fmt::format("{}{}: {}", cause.keys.empty() ? "" : ", ", name, node.text);
  cause.keys.push_back(path);
}

Fit fit_of_ability(const std::string& name, const Scenario& scenario, const Case& one) {
  for (const AbilitySlot& ability : scenario.loadout(one.player()).abilities()) {
    if (ability.extension.name == name)
      return one.correction->abilities.contains(ability.index) ? Fit::kLikely : Fit::kPossible;
  }
  return Fit::kNone;
}

void add_abilities(const Node& root, const Scenario& scenario, Suspects& suspects) {
  std::map<std::string, Cause> causes;
  for_each_ability(root, [&](const std::string& path, const Node& ability) {
    for (const char* key : kReplicationKeys)
      add_departures(ability.find_or_empty(key), path + "." + key, key, causes[ability.key]);
  });
  for (const auto& entry : causes) {
    const std::string& name = entry.first;
    if (entry.second.keys.empty()) continue;
    const auto undo = [name](Node& changed) {
      for_each_ability(changed, [&](const std::string& /*path*/, Node& ability) {
        if (ability.key != name) return;
        for (const char* key : kReplicationKeys) ability.erase(key);
      });
    };
    suspects.push_back(
        {{Cause::Kind::kAbility, fmt::format("the ability {} works outside the move, with {}", name, entry.second.text),
          entry.second.keys},
         undo,
         [name, &scenario](const Case& one) { return fit_of_ability(name, scenario, one); }});
  }
}

std::string event_text(const Node& event) {
  const std::string kind = tree::word_in(event, "do");
  const std::string side = tree::word_in(event, "side");
  const std::string at = event.find_or_empty("at").text;
  if (kind == "hitch") {
    return fmt::format("a hitch of {} on the {} at {}", event.find_or_empty("for").text,
                       event.find("player") != nullptr ? "client" : "server", at);
  }
  std::vector<std::string> changes;
  for (const char* group : {"movement", "fields"}) {
    for (const Node& entry : event.find_or_empty(group).children)
      changes.push_back(entry.text.empty() ? entry.key : entry.key + ": " + entry.text);
  }
  const std::string where =
      side == "both" ? "each peer, at different moves" : "the " + (side.empty() ? "server" : side) + " alone";
  return fmt::format("the event {}{} at {}, on {}", event.find_or_empty("do").text,
                     changes.empty() ? "" : fmt::format(" ({})", fmt::join(changes, ", ")), at, where);
}

std::vector<PeerDifference> settings_changed_by(const Node& event, Time at) {
  std::vector<PeerDifference> settings;
  for (const Node& entry : event.find_or_empty("movement").children) {
    PeerDifference& setting = settings.emplace_back(PeerDifference{
        PeerDifference::Kind::kSetting, entry.key, "unchanged", entry.text.empty() ? "changed" : entry.text, at});
    if (tree::word_in(event, "side") == "client") std::swap(setting.client, setting.server);
  }
  return settings;
}

Suspect event_suspect(const Node& event, std::size_t index, const Scenario& scenario) {
  const std::string kind = tree::word_in(event, "do");
  const Time at = tree::time_in(event, "at").value_or(0s);
  const bool lasts_for_ever = kind == "set" && tree::word_in(event, "side") != "both";
  const Time end = lasts_for_ever ? scenario.duration : at + tree::time_in(event, "for").value_or(0s);
  const auto undo = [index](Node& changed) {
    std::vector<Node>& events = changed.find("events")->children;
    events.erase(events.begin() + static_cast<std::ptrdiff_t>(index));
  };
  const auto fit = [at, end, &event, &scenario](const Case& one) {
    const bool is_in_reach = at <= one.correction->applied && one.from <= end + kPossibleWake;
    if (!is_in_reach || !tree::concerns(event, scenario.players[one.player()])) return Fit::kNone;
    return one.from <= end + kLikelyWake ? Fit::kLikely : Fit::kPossible;
  };
  return {{kind == "hitch" ? Cause::Kind::kHitch : Cause::Kind::kEvent,
           event_text(event),
           {fmt::format("events.{}", index)}},
          undo,
          fit,
          lasts_for_ever ? settings_changed_by(event, at) : std::vector<PeerDifference>{}};
}

void add_events(const Node& root, const Scenario& scenario, Suspects& suspects) {
  const std::vector<Node>& events = root.find_or_empty("events").children;
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (!tree::is_link_event(events[i])) suspects.push_back(event_suspect(events[i], i, scenario));
  }
}

void add_netcode_switches(const Node& root, Suspects& suspects) {
  const Node& netcode = root.find_or_empty("netcode");
  const auto add_if_off = [&](const char* key, const char* text) {
    if (netcode.find(key) == nullptr || tree::is_on(netcode, key)) return;
    suspects.push_back(
        {{Cause::Kind::kSetting, fmt::format("{}, with {}: false", text, key), {fmt::format("netcode.{}", key)}},
         [key](Node& changed) { changed.find("netcode")->erase(key); },
         [](const Case& /*one*/) { return Fit::kLikely; }});
  };
  add_if_off("replay", "the client does not replay its moves after a correction");
  add_if_off("resend_important", "the client does not resend important moves");
}

}  // namespace

std::vector<Suspect> suspects_in(const Node& root, const Scenario& scenario) {
  Suspects suspects;
  add_abilities(root, scenario, suspects);
  add_events(root, scenario, suspects);
  add_netcode_switches(root, suspects);
  return suspects;
}

}  // namespace lagbench::inquiry
