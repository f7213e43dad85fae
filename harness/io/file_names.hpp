#pragma once

#include <filesystem>

namespace lagbench {

/// `path` if that exists, or else a file beside it whose name looks the same, which Windows or macOS would take for it.
/// Without one, `path` again.
std::filesystem::path spelt_as_on_disk(const std::filesystem::path& path);

/// By its mode, which version control sets. That stops neither a rename nor root.
bool is_read_only(const std::filesystem::path& path);

}  // namespace lagbench
