#include "harness/metrics/meter.hpp"

namespace lagbench {
namespace {

class MovesMeter final : public Meter {
 public:
  MovesMeter(const Scenario& scenario, Observers& observers) : tallies_(scenario.players.size()) {
    observers.on<MovePredicted>([this](const MovePredicted& move) {
      ++tallies_[move.player].predicted;
      tallies_[move.player].combined += move.combined ? 1 : 0;
    });
    observers.on<MoveSent>([this](const MoveSent& move) { tallies_[move.player].resent += move.resent ? 1 : 0; });
    observers.on<MoveRun>([this](const MoveRun& move) { tallies_[move.player].forced += move.forced ? 1 : 0; });
    observers.on<MoveDiscarded>([this](const MoveDiscarded& move) { ++tallies_[move.player].discarded; });
    observers.on<CorrectionApplied>(
        [this](const CorrectionApplied& fix) { tallies_[fix.player].replayed += fix.replayed; });
    observers.on<SavedMovesOverflowed>(
        [this](const SavedMovesOverflowed& full) { ++tallies_[full.player].overflowed; });
  }

  void report(Sheet& sheet) const override {
    const auto count = [&](const char* path, std::uint64_t Tally::*part, Better better, std::string_view help) {
      sheet.add(path, sheet.sum(tallies_, part), units::kCount, better, help);
    };
    count("moves.predicted", &Tally::predicted, Better::kNeither, "Frames, or fixed ticks, that the owner simulated.");
    count("moves.combined", &Tally::combined, Better::kNeither, "Those that were merged with the move before.");
    count("moves.resent", &Tally::resent, Better::kLess, "Moves repeated in a later packet.");
    count("moves.replayed", &Tally::replayed, Better::kLess, "Moves run again after corrections.");
    count("moves.discarded", &Tally::discarded, Better::kLess,
          "Moves that reached the server late or twice, resent ones too.");
    count("moves.overflowed", &Tally::overflowed, Better::kLess, "Times that the list of saved moves was thrown away.");
    count("moves.forced", &Tally::forced, Better::kLess, "Moves that the server made up for a silent client.");
  }

 private:
  struct Tally {
    std::uint64_t predicted = 0;
    std::uint64_t combined = 0;
    std::uint64_t resent = 0;
    std::uint64_t replayed = 0;
    std::uint64_t discarded = 0;
    std::uint64_t overflowed = 0;
    std::uint64_t forced = 0;
  };

  std::vector<Tally> tallies_;
};

}  // namespace

std::unique_ptr<Meter> moves_meter(const Scenario& scenario, Observers& observers) {
  return std::make_unique<MovesMeter>(scenario, observers);
}

}  // namespace lagbench
