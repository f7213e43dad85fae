#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "harness/io/words.hpp"
#include "harness/metrics/meters.hpp"
#include "harness/scenario/keys.hpp"

namespace lagbench {
namespace {

constexpr std::string_view kPlayersPrefix = "players.";
constexpr std::string_view kTotalPrefix = "total.";

/// The metrics that a scenario will have.
class Catalogue {
 public:
  Catalogue(const Scenario& scenario, const Registry& registry) : players_(names_of(scenario.players)) {
    Observers unused;
    const Measurements blank = Meters(scenario, registry, unused).read();
    for (const Metric& metric : blank.total) of_total_.push_back(metric.path);
    for (const Metric& metric : blank.players.front().metrics) of_player_.push_back(metric.path);
    for (const Metric& metric : blank.flattened()) all_.push_back(metric.path);
  }

  /// A metric's path in its usual spelling.
  std::string resolve(std::string_view path, const Place& place) const {
    if (!path.starts_with(kPlayersPrefix)) return of_total(without_total(path), place);
    const std::string prefix = player_prefix(path, place);
    const std::string_view metric = path.substr(prefix.size());
    if (const auto index = find_keyword(metric, of_player_)) return prefix + of_player_[*index];
    throw InputError(place, fmt::format("unknown metric {}; {}", path, suggestion(metric, of_player_)));
  }

  /// The paths that a pattern matches: at least one.
  std::vector<std::string> expand(std::string_view pattern, const Place& place) const {
    if (pattern.find_first_of("*?") == std::string_view::npos) return {resolve(pattern, place)};
    std::vector<std::string> found = matching(without_total(pattern));
    if (!found.empty()) return found;
    throw InputError(
        place, fmt::format("unknown metric: nothing matches {}; {}", pattern, suggestion(pattern, group_patterns())));
  }

  std::vector<std::string> matching(std::string_view pattern) const {
    std::vector<std::string> found;
    std::ranges::copy_if(all_, std::back_inserter(found),
                         [&](const std::string& path) { return matches_glob(pattern, path); });
    return found;
  }

 private:
  static std::string_view without_total(std::string_view path) {
    return path.starts_with(kTotalPrefix) ? path.substr(kTotalPrefix.size()) : path;
  }

  std::string of_total(std::string_view path, const Place& place) const {
    if (const auto index = find_keyword(path, of_total_)) return of_total_[*index];
    if (path.starts_with("abilities.")) {
      const std::string name(path.substr(0, path.rfind('.') + 1));
      const bool is_used =
          std::ranges::any_of(of_total_, [&](const std::string& known) { return known.starts_with(name); });
      if (!is_used)
        throw InputError(
            place, fmt::format("unknown metric {}; no player has that ability, so name it under abilities", path));
    }
    const std::string remedy = find_keyword(path, of_player_)
                                   ? fmt::format("it belongs to a player: write players.{}.{}", players_.front(), path)
                                   : suggestion(path, of_total_);
    throw InputError(place, fmt::format("unknown metric {}; {}", path, remedy));
  }

  // The longest name that fits, since a name may hold dots.
  std::string player_prefix(std::string_view path, const Place& place) const {
    std::string longest;
    for (const std::string& name : players_) {
      const std::string prefix = player_path(name, "");
      if (path.starts_with(prefix) && prefix.size() > longest.size()) longest = prefix;
    }
    if (!longest.empty()) return longest;
    const std::string_view rest = path.substr(kPlayersPrefix.size());
    const std::string_view name = rest.substr(0, rest.find('.'));
    throw InputError(place, fmt::format("unknown player {} in {}; {}", name, path, suggestion(name, players_)));
  }

  std::vector<std::string> group_patterns() const {
    std::set<std::string> patterns{"players.*.motion.*"};
    for (const std::string& path : of_total_) patterns.insert(path.substr(0, path.find('.')) + ".*");
    return {patterns.begin(), patterns.end()};
  }

  std::vector<std::string> players_;
  std::vector<std::string> of_total_;
  std::vector<std::string> of_player_;
  std::vector<std::string> all_;
};

Section<Tolerance> tolerance_keys() {
  Form share = form::chance();
  share.most = 10;
  const Form amount = form::number("", 0, 1e12);
  Section<Tolerance> keys;
  keys.form().shorthand = "amount";
  keys.add("amount", form::text(), "A percentage sets relative, and a number absolute.",
           [=](const Node& node, Tolerance& tolerance) {
             if (node.text.ends_with('%')) return read_into(tolerance.relative, node, share);
             read_into(tolerance.absolute, node, amount);
           });
  keys.add("relative", &Tolerance::relative, share, "Of the golden value.");
  keys.add("absolute", &Tolerance::absolute, amount, "In the metric's unit. The larger of the two counts.");
  return keys;
}

std::set<std::string> default_gate(const Catalogue& catalogue, const Scenario& scenario) {
  std::set<std::string> paths;
  for (const char* group : {"corrections.*", "desync.*", "rubber_band.*", "proxy.*"}) {
    for (const std::string& path : catalogue.matching(group)) paths.insert(path);
  }
  for (PlayerId player = 0; player < scenario.players.size(); ++player) {
    if (scenario.is_spectator(player)) continue;
    for (const char* metric : {"motion.final_x", "motion.final_y", "motion.final_z"}) {
      paths.insert(player_path(scenario.players[player].name, metric));
    }
  }
  return paths;
}

std::set<std::string> read_gate(const Node& list, const Catalogue& catalogue, const Scenario& scenario) {
  if (list.children.empty() && !scenario.exact) throw list.error("is empty, so no golden could fail: name a metric");
  std::set<std::string> paths;
  for (const Node& pattern : list.children) {
    for (const std::string& path : catalogue.expand(read_text(pattern), pattern.place)) paths.insert(path);
  }
  return paths;
}

void read_tolerances(const Node& map, const Catalogue& catalogue, Scenario& scenario) {
  // A longer pattern is a more particular one, so it is applied later.
  std::vector<Node> entries = map.children;
  std::ranges::stable_sort(entries, {}, [](const Node& entry) { return entry.key.size(); });
  const Section<Tolerance> keys = tolerance_keys();
  for (const Node& entry : entries) {
    const Tolerance tolerance = keys.read(entry);
    bool is_used = false;
    for (const std::string& path : catalogue.expand(entry.key, entry.key_place)) {
      if (!scenario.gate.contains(path)) continue;
      scenario.gate[path] = tolerance;
      is_used = true;
    }
    if (!is_used)
      scenario.warnings.push_back(entry.warning("has no effect: the golden does not hold it; add it to gate"));
  }
}

}  // namespace

Form tolerances_form() { return form::named("METRIC", tolerance_keys().form()); }

void read_verdict_keys(const Node& root, const Registry& registry, Scenario& scenario) {
  const Catalogue catalogue(scenario, registry);
  if (const Node* expect = root.find("expect")) {
    for (const Node& line : expect->children) {
      Condition& condition = scenario.expect.emplace_back(parse_condition(read_text(line), line.place));
      condition.metric = catalogue.resolve(condition.metric, line.place);
    }
  }
  const Node* gate = root.find("gate");
  for (const std::string& path :
       gate != nullptr ? read_gate(*gate, catalogue, scenario) : default_gate(catalogue, scenario)) {
    scenario.gate[path] = {};
  }
  if (const Node* tolerances = root.find("tolerance")) read_tolerances(*tolerances, catalogue, scenario);
}

}  // namespace lagbench
