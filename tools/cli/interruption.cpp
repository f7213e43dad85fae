#include "tools/cli/interruption.hpp"

#include <csignal>

namespace lagbench::cli {
namespace {

std::atomic<bool> is_interrupted = false;
std::atomic<int> deferred_signal = 0;

extern "C" void note_interruption(int number) {
  deferred_signal = number;
  is_interrupted = true;
}

}  // namespace

const std::atomic<bool>& defer_interruption() {
  for (const int number : {SIGINT, SIGTERM}) static_cast<void>(std::signal(number, note_interruption));
  return is_interrupted;
}

bool was_killed() { return is_interrupted && deferred_signal != SIGINT; }

void yield_to_interruption() {
  if (!is_interrupted) return;
  static_cast<void>(std::signal(deferred_signal, SIG_DFL));
  static_cast<void>(std::raise(deferred_signal));
}

}  // namespace lagbench::cli
