#include "sim/core/luck.hpp"

#include <xxhash.h>

namespace lagbench {

Luck::Luck(std::uint64_t seed, std::string_view name) : key_(XXH64(name.data(), name.size(), seed)) {}

}  // namespace lagbench
