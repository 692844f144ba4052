#include "api/hipfft/descriptor.h"

#include "engine/staging.h"

namespace wavefft {
namespace {

struct Owner {
  hipLibXtDesc outer{};
  hipXtDesc inner{};
  std::vector<std::shared_ptr<void>> parts;
};

Format format_of(int format) {
  require(format >= 0 && format < HIPFFT_FORMAT_UNDEFINED, Fault::argument, "the format is ", format,
          ", but must be from 0 to 4");
  return format <= HIPFFT_XT_FORMAT_OUTPUT             ? Format::compact
         : format == HIPFFT_XT_FORMAT_INPLACE_SHUFFLED ? Format::shuffled
                                                       : Format::in_place;
}

// Which side of the plan a descriptor is taken for. Real rows never have the size of complex ones, unless
// they are padded, and then they are copied as complex ones where the host's have that padding too.
bool holds_input(const Formats& formats, const hipLibXtDesc& descriptor, bool to_device) {
  const HipfftRequest& request = formats.request();
  const Format format = format_of(descriptor.subFormat);
  if (!request.type.is_real() && !formats.has_boxes()) return to_device;
  if (format == Format::compact) {
    const std::vector<size_t> bytes = formats.bytes(format, to_device);
    return std::equal(bytes.begin(), bytes.end(), descriptor.descriptor->size) == to_device;
  }
  if (formats.has_boxes()) return to_device;
  const bool is_complex = request.in.embed.empty() || (format == Format::shuffled && formats.shuffles());
  return is_complex ? request.type.in != Storage::real : to_device;
}

// Through host memory that is laid out as the request says.
void copy_whole(const Formats& formats, const HipfftRequest& request, const hipLibXtDesc& descriptor,
                bool is_input, void* host, bool to_device) {
  const Format format = format_of(descriptor.subFormat);
  const std::vector<size_t> sizes = formats.bytes(format, is_input);
  const Parts parts = parts_of(descriptor, formats, sizes, "the descriptor");
  const std::vector<Axis> whole =
      axes_and_loops(problem_of(request, request.type.kinds()[0], /*in_place=*/false, 1));
  const int unit = formats.element_bytes(is_input);
  const distributed::GivenField bricks = formats.bricks(format, is_input);
  for (size_t k = 0; k < bricks.size(); ++k) {
    const distributed::GivenBrick& brick = bricks[k];
    std::vector<Extent> on_host, on_device;
    int64_t first = 0;
    for (size_t i = 0; i < brick.dimensions; ++i) {
      const int64_t stride = is_input ? whole[i].in_stride : whole[i].out_stride;
      const auto length = static_cast<int64_t>(brick.upper.at(i) - brick.lower.at(i));
      first += static_cast<int64_t>(brick.lower.at(i)) * stride;
      on_host.push_back({length, stride});
      on_device.push_back({length, brick.strides.at(i)});
    }
    const size_t bytes = sizes[k];
    if (bytes == 0) continue;
    const HostArray part(static_cast<char*>(host) + first * unit, unit, on_host);
    Device& device = device_at(brick.device);
    device.synchronize(nullptr);
    if (static_cast<size_t>(part.bytes()) == bytes) {
      const std::vector<Transfer> transfer{{part, static_cast<char*>(parts.at(k))}}, none;
      Staging(device).move(to_device ? transfer : none, to_device ? none : transfer);
      continue;
    }
    // The rows are padded on the device, and may not be on the host.
    std::vector<char> packed(part.bytes()), padded(bytes);
    const HostArray rows(padded.data(), unit, on_device);
    if (!to_device) device.copy(padded.data(), parts.at(k), bytes);
    (to_device ? part : rows).pack(0, part.bytes(), packed.data());
    (to_device ? rows : part).unpack(0, part.bytes(), packed.data());
    if (to_device) device.copy(parts.at(k), padded.data(), bytes);
  }
}

}  // namespace

Format format_of(const hipLibXtDesc* descriptor, const char* name) {
  require(not_null(descriptor, name)->descriptor != nullptr, Fault::argument, name, " describes no memory");
  return format_of(descriptor->subFormat);
}

Parts parts_of(const hipLibXtDesc& descriptor, const Formats& formats, const std::vector<size_t>& bytes,
               const char* name) {
  const hipXtDesc& inner = *descriptor.descriptor;
  const std::vector<int>& gpus = formats.gpus();
  require(static_cast<size_t>(inner.nGPUs) == gpus.size() && std::equal(gpus.begin(), gpus.end(), inner.GPUs),
          Fault::argument, name, " is not on the plan's GPUs");
  Parts parts{};
  for (size_t k = 0; k < gpus.size(); ++k) {
    require(inner.size[k] >= bytes[k], Fault::argument, "part ", k, " of ", name, " has ", inner.size[k],
            " bytes, but needs ", bytes[k]);
    require(inner.data[k] != nullptr || bytes[k] == 0, Fault::argument, "part ", k, " of ", name, " is NULL");
    parts.at(k) = inner.data[k];
  }
  return parts;
}

hipLibXtDesc* new_descriptor(const Formats& formats, int format) {
  const std::vector<size_t> bytes = format_of(format) == Format::compact
                                        ? formats.bytes(Format::compact, format == HIPFFT_XT_FORMAT_INPUT)
                                        : formats.bytes_in_place();
  auto owner = std::make_unique<Owner>();
  hipXtDesc& inner = owner->inner;
  inner.nGPUs = static_cast<int>(bytes.size());
  for (size_t k = 0; k < bytes.size(); ++k) {
    inner.GPUs[k] = formats.gpus()[k];
    inner.size[k] = bytes[k];
    if (bytes[k] != 0)
      inner.data[k] = owner->parts.emplace_back(owned(device_at(inner.GPUs[k]), bytes[k])).get();
  }
  owner->outer = {0, &inner, HIPLIB_FORMAT_HIPFFT, format, owner.get()};
  return &owner.release()->outer;
}

void delete_descriptor(hipLibXtDesc* descriptor) {
  if (descriptor == nullptr) return;
  require(descriptor->libDescriptor == descriptor, Fault::argument,
          "the descriptor was not made by hipfftXtMalloc");
  delete static_cast<Owner*>(descriptor->libDescriptor);
}

void copy_with_host(const SpreadPlan& plan, const hipLibXtDesc* descriptor, void* host, bool to_device) {
  const Formats& formats = plan.formats();
  const Format format = format_of(descriptor, "the descriptor");
  const bool is_input = holds_input(formats, *descriptor, to_device);
  if (!plan.has_ranks())
    return copy_whole(formats, formats.request(), *descriptor, is_input, not_null(host, "the host array"),
                      to_device);
  const std::vector<size_t> bytes = formats.bytes(format, is_input);
  const Parts parts = parts_of(*descriptor, formats, bytes, "the descriptor");
  for (size_t k = 0, start = 0; k < bytes.size(); start += bytes[k++]) {
    if (bytes[k] == 0) continue;
    void* const on_host = static_cast<char*>(not_null(host, "the host array")) + start;
    device_at(formats.gpus()[k])
        .copy(to_device ? parts.at(k) : on_host, to_device ? on_host : parts.at(k), bytes[k]);
  }
}

void copy_between(const SpreadPlan& plan, hipLibXtDesc* to, const hipLibXtDesc* from) {
  const Formats& formats = plan.formats();
  const Format format = format_of(from, "src"), to_format = format_of(to, "dest");
  // A compact descriptor says by its size which side it is.
  const bool is_input = holds_input(formats, format == Format::compact ? *from : *to, /*to_device=*/false);
  if (format == to_format) {
    const std::vector<size_t> bytes =
        format == Format::compact ? formats.bytes(format, is_input) : formats.bytes_in_place();
    const Parts source = parts_of(*from, formats, bytes, "src"),
                destination = parts_of(*to, formats, bytes, "dest");
    for (size_t k = 0; k < bytes.size(); ++k) {
      if (bytes[k] != 0 && to != from)
        device_at(formats.gpus()[k]).copy(destination.at(k), source.at(k), bytes[k]);
    }
    return;
  }
  require(!plan.has_ranks(), Fault::argument, "with a communicator, dest and src must have the same format");
  HipfftRequest packed = formats.request();
  packed.in = packed.out = {};
  size_t elements = packed.batch;
  for (const int64_t length : packed.lengths) elements *= length;
  std::vector<char> whole(elements * 2 * scalar_bytes(packed.type.precision));
  copy_whole(formats, packed, *from, is_input, whole.data(), /*to_device=*/false);
  copy_whole(formats, packed, *to, is_input, whole.data(), /*to_device=*/true);
}

}  // namespace wavefft
