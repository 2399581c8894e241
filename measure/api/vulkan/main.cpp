// hetsched-vulkan-probe [REPEATS]: prints the API costs of each Vulkan device, as YAML. `hetsched calibrate` runs it,
// so that hetsched itself needs no Vulkan.
#include <fmt/format.h>
#include <vulkan/vulkan.h>

#include <cstdint>
#include <vector>

#include "measure/api/vulkan/vulkan_queue.hpp"
#include "probe_shader.h"
#include "support/text.hpp"

namespace hetsched::api {
namespace {

std::string probe_device(VkPhysicalDevice hardware, std::size_t repeats) {
  VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
  VkPhysicalDeviceProperties2 found{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
  vkGetPhysicalDeviceProperties2(hardware, &found);
  const std::string identity =
      fmt::format("device: {}, driver: {}, cpu: {}", json_string(found.properties.deviceName),
                  json_string(driver.driverInfo), found.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU);
  try {
    const Shader shader{probe_shader, 64 * sizeof(float)};
    VulkanQueue usual(hardware, shader);
    const Costs costs = measure_costs(usual, repeats);
    VulkanQueue unoptimised(hardware, shader, VK_PIPELINE_CREATE_DISABLE_OPTIMIZATION_BIT);
    return fmt::format("{{{}, record: {}, submit: {}, barrier: {}, round_trip: {}, error: {}, unoptimised_speed: {}}}",
                       identity, costs.record, costs.submit, costs.barrier, costs.round_trip, costs.error,
                       measure_speed(usual, unoptimised, repeats / 4 + 1));
  } catch (const std::runtime_error& error) {
    return fmt::format("{{{}, failure: {}}}", identity, json_string(error.what()));
  }
}

}  // namespace
}  // namespace hetsched::api

int main(int count, char** arguments) try {
  const std::int64_t repeats = count > 1 ? hetsched::parse_integer(arguments[1]) : 41;
  std::vector<std::string> devices;
  for (VkPhysicalDevice device : hetsched::api::vulkan_devices()) {
    devices.push_back(hetsched::api::probe_device(device, std::max<std::int64_t>(repeats, 1)));
  }
  fmt::print("[{}]\n", fmt::join(devices, ",\n "));
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
