#pragma once

#include <filesystem>

namespace lagbench {

// A file can be named by an override, a sweep's axis or another file, so only its reader knows that it is an input.

void note_as_read(const std::filesystem::path& path);

/// Whether this process has read that regular file, under any name.
bool has_been_read(const std::filesystem::path& path);

}  // namespace lagbench
