#include <cstdint>
#include <filesystem>

#include "tests/support/parsers.hpp"

// tools/fuzz/run starts it in a folder that is named for the parser.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const std::filesystem::path kFolder = std::filesystem::current_path();
  lagbench::feed_parser(kFolder.filename().string(), {reinterpret_cast<const char*>(bytes), size}, kFolder);
  return 0;
}
