#include <fmt/core.h>

#include "harness/io/words.hpp"
#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

struct Event {
  enum class Kind : std::uint8_t { kOutage, kDrop, kDeliver };
  enum class Way : std::uint8_t { kBoth, kUpOnly, kDownOnly };

  Time at{};
  Kind kind = Kind::kOutage;
  Way way = Way::kBoth;
  std::optional<Time> lasts;
  int count = 1;
  std::optional<Time> delay;
  int copies = 1;
};

Section<Event> event_keys() {
  Section<Event> keys;
  keys.form().tag = "do";
  keys.add("at", &Event::at, form::time(0s, kLongestRun), "It acts on packets sent at or after this time.").required();
  keys.add("do", &Event::kind, form::choice({"outage", "drop", "deliver"}),
           "Lose all packets for a time, lose the next few, or let them through whatever the link would do. Of two "
           "events that cover a packet, the later in the list wins.")
      .required();
  keys.add("player", form::text(), "Whose link: a player, or a crowd.").by_default("all");
  keys.add("direction", &Event::way, form::choice({"both", "up", "down"}), "Up is from the client to the server.");
  keys.add("for", &Event::lasts, form::time(1ns, kLongestRun), "How long it lasts. An outage needs it.").rival =
      "count";
  keys.add("count", &Event::count, form::integer(1, 1e9), "How many packets, in each direction.")
      .only_for({"drop", "deliver"})
      .rival = "for";
  keys.add("delay", &Event::delay, form::time(0s, 1h), "How long they take, even if that reorders them.")
      .only_for({"deliver"})
      .by_default("the link's");
  keys.add("copies", &Event::copies, form::integer(1, 2), "2 duplicates them.").only_for({"deliver"});
  return keys;
}

FateOverride override_of(const Event& event) {
  FateOverride scripted{
      .from = event.at, .copies = event.kind == Event::Kind::kDeliver ? event.copies : 0, .delay = event.delay};
  if (event.lasts) {
    scripted.until = event.at + *event.lasts;
  } else {
    scripted.packets = event.count;
  }
  return scripted;
}

/// Everybody, if no name is given.
std::vector<Player*> players_named(const Node* name, Scenario& scenario) {
  std::vector<Player*> everybody;
  std::vector<Player*> named;
  for (Player& player : scenario.players) {
    everybody.push_back(&player);
    if (name != nullptr && (player.name == read_text(*name) || player.group == name->text)) named.push_back(&player);
  }
  if (!named.empty()) return named;
  if (name == nullptr || folded(name->text) == "all") return everybody;
  throw name->error(
      fmt::format("names an unknown player, {}; {}", name->text, suggestion(name->text, names_of(scenario.players))));
}

}  // namespace

Form events_form() { return form::list(event_keys().form()); }

void read_events(const Node& list, Scenario& scenario) {
  const Section<Event> keys = event_keys();
  for (const Node& node : list.children) {
    const Event event = keys.read(node);
    if (event.kind == Event::Kind::kOutage && !event.lasts)
      throw node.error("needs the key for: add it, as in for: 150ms");
    if (event.at >= scenario.duration) {
      scenario.warnings.push_back(node.warning("never happens: the run ends at " + time_text(scenario.duration)));
    }
    for (Player* player : players_named(node.find("player"), scenario)) {
      if (event.way != Event::Way::kDownOnly) player->up.overrides.push_back(override_of(event));
      if (event.way != Event::Way::kUpOnly) player->down.overrides.push_back(override_of(event));
    }
  }
}

}  // namespace lagbench
