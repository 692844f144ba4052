#include "planner/tile/halo.h"

namespace wavefft {

namespace {

int sector_scalars(const Port& port, const Traits& traits) {
  return traits.sector_bytes / port.scalar_bytes();
}

// Whether its rows start where its strides say.
bool has_plain_rows(const Port& port) {
  return !port.has<parts::Mapping>() && !port.has<parts::IndexTables>() && !port.has<parts::Pairing>() &&
         !port.has<parts::Permutation>() && !port.has<parts::Folding>() && !port.has<parts::Chirp>();
}

}  // namespace

int halo_for(const Job& job, const TileShape& shape, const Traits& traits) {
  const Port &read = job.reversed ? job.out : job.in, &written = job.reversed ? job.in : job.out;
  // The halo is read by two tiles. So neither may overwrite it, a callback would notice, and gathering it
  // twice costs more than it saves.
  if (job.aliased || read.has<parts::Callback>() || read.has<parts::Permutation>() || job.spectrum ||
      job.is_fused() || traits.is_serial || shape.batch_tiles.empty() || !has_plain_rows(written))
    return 0;
  const auto stride = [&](const Dim& dim) { return (job.reversed ? dim.in : dim.out).offset; };
  const auto [loop, extent] = shape.batch_tiles[0];
  const Dim& columns = job.loops[loop];
  const int sector = sector_scalars(written, traits);
  const auto is_ragged = [&](const Dim& axis) { return axis.length > 1 && stride(axis) % sector != 0; };
  if (stride(columns) != written.element_scalars() || columns.length <= extent ||
      !any_of(job.axes, is_ragged))
    return 0;
  const int in_a_sector = sector / written.element_scalars();
  const int window = (extent + 1) / in_a_sector * in_a_sector - in_a_sector;
  return 2 * window > extent ? extent - window : 0;
}

parts::Halo halo_part(const Port& written, const TileShape& shape, const Traits& traits) {
  parts::Halo part;
  part.chosen = {shape.batch_tiles[0].extent - shape.halo, written.element_scalars(),
                 sector_scalars(written, traits)};
  return part;
}

}  // namespace wavefft
