#include "measure/specimens.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

namespace hetsched {

std::vector<std::size_t> first_of_each_type(const Hardware& hardware) {
  std::vector<std::size_t> firsts;
  const auto& found = hardware.devices();
  for (auto device = found.begin(); device != found.end(); ++device) {
    if (std::ranges::find(found, device->type, &FoundDevice::type) == device) firsts.push_back(device - found.begin());
  }
  return firsts;
}

Specimen specimen_at(Hardware& hardware, std::size_t position, const CalibrationOptions& options) {
  const FoundDevice& found = hardware.devices()[position];
  Device bare{.name = found.type, .type = found.type};
  const bool wants_own =
      options.cpu_memory == CpuMemory::automatic ? position == 0 : options.cpu_memory == CpuMemory::own;
  if (wants_own || !hardware.works_in_place(position)) bare.link = Link{};
  if (found.coarse_svm) bare.svm.coarse = SvmCosts::Coarse{};
  if (found.fine_svm) bare.svm.fine = SvmCosts::Fine{};
  bare.source = {.kind = CostSource::Kind::measured,
                 .device = found.product,
                 .driver = found.driver,
                 .date = fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)))};
  return {hardware, found, bare, options.quick};
}

}  // namespace hetsched
