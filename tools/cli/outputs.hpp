#pragma once

#include <map>
#include <memory>

#include "harness/io/output_file.hpp"
#include "tools/cli/command.hpp"

namespace lagbench::cli {

/// The file, its bases, its goldens and the files that any of its variants names.
std::vector<std::filesystem::path> files_to_spare(const ScenarioFile& file);

/// The files that a command writes. They are opened before the work, so that a bad name costs no run.
class Outputs {
 public:
  /// Refuses to overwrite one of `inputs`, a file that has been read, or one output with another.
  Outputs(const Invocation& invocation, const std::vector<std::string>& options,
          const std::vector<std::filesystem::path>& inputs);

  /// Null if that option was not given.
  OutputFile* find(const std::string& option) const;
  bool use_stdout() const { return use_stdout_; }
  /// Refuses likewise, for the files that the work has read since.
  void commit() const;

 private:
  void spare_files_read() const;

  std::map<std::string, std::unique_ptr<OutputFile>> files_;
  bool use_stdout_ = false;
};

}  // namespace lagbench::cli
