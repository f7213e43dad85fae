#include "sim/abilities/built_in.hpp"

#include "sim/abilities/sprint.hpp"

namespace lagbench {

std::vector<Extension> built_in_abilities() { return {sprint::extension()}; }

}  // namespace lagbench
