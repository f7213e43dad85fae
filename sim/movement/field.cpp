#include "sim/movement/field.hpp"

#include <algorithm>

namespace lagbench {
namespace {

template <class Value>
double gap_between(const Field& field, const State& a, const State& b) {
  return std::abs(static_cast<double>(field.get<Value>(a)) - static_cast<double>(field.get<Value>(b)));
}

}  // namespace

void Field::set_number(State& state, double value) const {
  switch (type) {
    case FieldType::kByte: return set(state, static_cast<std::uint8_t>(value));
    case FieldType::kInteger: return set(state, static_cast<std::int32_t>(value));
    default: return set(state, value);
  }
}

bool Field::differs(const State& a, const State& b) const {
  switch (type) {
    case FieldType::kByte: return gap_between<std::uint8_t>(*this, a, b) > tolerance;
    case FieldType::kInteger: return gap_between<std::int32_t>(*this, a, b) > tolerance;
    case FieldType::kNumber: return gap_between<double>(*this, a, b) > tolerance;
    case FieldType::kBytes: return !std::ranges::equal(bytes(a), bytes(b));
    default: return distance(get<Vec3>(a), get<Vec3>(b)) > tolerance;
  }
}

const Field* first_difference(const std::vector<Field>& fields, const State& a, const State& b) {
  for (const Field& field : fields) {
    if (!std::ranges::equal(field.bytes(a), field.bytes(b))) return &field;
  }
  return nullptr;
}

}  // namespace lagbench
