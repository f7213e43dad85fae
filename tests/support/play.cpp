#include "tests/support/play.hpp"

#include "harness/io/text_file.hpp"

namespace lagbench {

const Registry& built_ins() {
  static const Registry kRegistry = built_in_registry();
  return kRegistry;
}

Scenario load_text(const std::string& yaml, const Sets& sets, const Registry& registry) {
  return ScenarioFile(yaml, "test.yaml", registry).load({}, {.sets = sets});
}

std::string project_file(const std::string& path) { return read_text_file(LAGBENCH_SOURCE_DIR "/" + path, {path}); }

Played play(const std::string& yaml, const Sets& sets, const Observers& observers, const Registry& registry) {
  return {run(load_text(yaml, sets, registry), registry, observers)};
}

void collect(Observers& observers, std::vector<CharacterDrawn>& rows) {
  observers.on<CharacterDrawn>([&rows](const CharacterDrawn& row) { rows.push_back(row); });
}

void collect(Observers& observers, std::vector<ServerMove>& moves) {
  observers.on<MoveRun>([&moves](const MoveRun& move) {
    moves.push_back({move.player, move.timestamp, move.delta, move.to});
  });
}

}  // namespace lagbench
