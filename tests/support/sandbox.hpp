#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lagbench {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder in which to use the program as a user would.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  /// All its files, sorted.
  std::vector<std::string> files() const;

  /// Runs a shell command here. `lagbench` is on the path, and $SOURCE is this checkout.
  Finished shell(const std::string& command) const;

 private:
  std::filesystem::path root_;
};

}  // namespace lagbench
