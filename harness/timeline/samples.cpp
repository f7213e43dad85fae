#include "harness/timeline/samples.hpp"

#include <memory>

namespace lagbench {

void watch_desync(std::size_t players, Observers& observers, const std::function<void(const DesyncSample&)>& take) {
  const auto unanswered = std::make_shared<std::vector<Ring<MoveSent>>>(players);
  observers.on<MoveSent>([unanswered](const MoveSent& move) {
    if (!move.resent) (*unanswered)[move.player].push_back(move);
  });
  observers.on<MoveRun>([unanswered, take](const MoveRun& move) {
    if (move.forced || !move.was_predicted) return;
    Ring<MoveSent>& sent = (*unanswered)[move.player];
    while (!sent.empty() && sent.front().timestamp < move.timestamp) sent.pop_front();
    if (sent.empty() || sent.front().timestamp != move.timestamp || sent.front().teleports != move.to.teleports) return;
    const Whereabouts claimed{sent.front().position, sent.front().base, sent.front().local};
    take({move.player, move.now, distance(claimed, {move.to.position, move.to.base, move.local})});
  });
}

ProxyErrorWatch::ProxyErrorWatch(std::size_t players, Observers& observers,
                                 std::function<void(const ProxyErrorSample&)> take)
    : subjects_(players), take_(std::move(take)) {
  observers.on<CharacterDrawn>([this](const CharacterDrawn& row) {
    Subject& subject = subjects_[row.player];
    if (row.viewer == kServerViewer) {
      subject.path.add({row.now, row.pose.position, row.pose.velocity, row.pose.yaw, row.teleported});
      judge_before(row.now, subject);
      subject.path.forget_before(row.now);
    } else if (row.viewer != row.player) {
      subject.waiting.push_back(row);
    }
  });
}

void ProxyErrorWatch::finish() {
  for (Subject& subject : subjects_) {
    if (subject.path.empty()) continue;
    subject.path.extend();
    judge_before(Time::max(), subject);
  }
}

void ProxyErrorWatch::judge_before(Time time, Subject& subject) {
  for (; !subject.waiting.empty() && subject.waiting.front().now < time; subject.waiting.pop_front()) {
    const CharacterDrawn& row = subject.waiting.front();
    take_({row.viewer, row.player, row.now, distance(row.pose.position, subject.path.at(row.now).position)});
  }
}

}  // namespace lagbench
