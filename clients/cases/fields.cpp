#include "cases/fields.h"

namespace wavefft::client {

size_t Brick::volume() const {
  size_t elements = 1;
  for (size_t d = 0; d < lower.size(); ++d) elements *= extent(d);
  return elements;
}

std::vector<size_t> Brick::coordinates(size_t element) const {
  std::vector<size_t> at = lower;
  for (size_t d = 0; d < at.size(); element /= extent(d++)) at[d] += element % extent(d);
  return at;
}

size_t Brick::index_of(const std::vector<size_t>& coordinates) const {
  size_t index = 0;
  for (size_t d = 0; d < lower.size(); ++d) index += (coordinates[d] - lower[d]) * strides[d];
  return index;
}

size_t Brick::span() const { return volume() == 0 ? 0 : index_of(coordinates(volume() - 1)) + 1; }

std::vector<size_t> field_extents(const Case& problem, Role side) {
  return mapped(problem.dimensions,
                [&](const Dimension& dimension) { return problem.stored(dimension, side); });
}

Field even_field(const Case& problem, Role side, unsigned split, int ranks) {
  const std::vector<size_t> extents = field_extents(problem, side);
  Field field;
  for (int rank = 0; rank < ranks; ++rank) {
    Brick& brick = field.emplace_back(Brick{extents, extents, {}, rank});
    require_success(wavefft_get_even_box(extents.size(), extents.data(), split, ranks, rank,
                                         brick.lower.data(), brick.upper.data()));
    set_strides(brick, natural_order(extents.size()), [] { return 0; });
  }
  return field;
}

FieldCase even_case(const std::string& line, unsigned in_split, unsigned out_split, int ranks) {
  const Case problem = parse_case(line);
  return {problem,
          {even_field(problem, input, in_split, ranks), even_field(problem, output, out_split, ranks)}};
}

Description describe_fields(const FieldCase& test, int rank, void* comm) {
  Description description = rocfft_description(test.problem);
  if (comm != nullptr)
    require_success(rocfft_plan_description_set_comm(description.get(), rocfft_comm_mpi, comm));
  for (const Role side : {input, output}) {
    if (!test.is_given.at(side)) continue;
    rocfft_field field = nullptr;
    require_success(rocfft_field_create(&field));
    for (const Brick& own : test.fields.at(side)) {
      if (own.rank != rank) continue;
      rocfft_brick brick = nullptr;
      require_success(rocfft_brick_create(&brick, own.lower.data(), own.upper.data(), own.strides.data(),
                                          own.lower.size(), own.device));
      require_success(rocfft_field_add_brick(field, brick));
      require_success(rocfft_brick_destroy(brick));
    }
    const auto add =
        side == input ? rocfft_plan_description_add_infield : rocfft_plan_description_add_outfield;
    require_success(add(description.get(), field));
    require_success(rocfft_field_destroy(field));
  }
  return description;
}

wavefft::problem describe_bricks(const FieldCase& test, int rank, void* comm) {
  wavefft::problem described = describe(test.problem);
  described.set_comm(comm);
  for (const Role side : {input, output}) {
    for (const Brick& own : test.fields.at(side)) {
      if (own.rank == rank && test.is_given.at(side))
        described.add_brick(static_cast<wavefft_side>(side), own.lower, own.upper, own.device,
                            {own.strides.begin(), own.strides.end()});
    }
  }
  return described;
}

rocfft_status try_plan(const FieldCase& test, int rank, void* comm, FftPlan& plan) {
  if (!test.problem.extended) return try_plan(test.problem, describe_fields(test, rank, comm).get(), plan);
  rocfft_plan created = nullptr;
  const rocfft_status status = wavefft_plan_create(&created, describe_bricks(test, rank, comm).get());
  plan.reset(created);
  return status;
}

FftPlan plan_fields(const FieldCase& test, int rank, void* comm) {
  FftPlan plan;
  require_success(try_plan(test, rank, comm, plan));
  return plan;
}

}  // namespace wavefft::client
