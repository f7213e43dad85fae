#pragma once

#include <atomic>

namespace lagbench::cli {

/// From now on SIGINT and SIGTERM only raise the flag that this returns, so that finished work can be saved.
const std::atomic<bool>& defer_interruption();

/// Whether one came, and not from the keyboard: then nobody may be there to read what the program says.
bool was_killed();

/// If one came, ends the program by that signal, so that a shell or a scheduler knows.
void yield_to_interruption();

}  // namespace lagbench::cli
