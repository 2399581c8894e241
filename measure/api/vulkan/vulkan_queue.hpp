#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "measure/api/measure_api.hpp"

namespace hetsched::api {

inline void require(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("a Vulkan call failed with " + std::to_string(result));
}

template <class Object, class Function, class Info>
Object create(Function function, VkDevice device, const Info& info) {
  Object object{};
  require(function(device, &info, nullptr, &object));
  return object;
}

inline std::uint32_t compute_family(VkPhysicalDevice hardware) {
  std::array<VkQueueFamilyProperties, 32> families{};
  std::uint32_t count = families.size();
  vkGetPhysicalDeviceQueueFamilyProperties(hardware, &count, families.data());
  for (std::uint32_t family = 0; family < count; ++family) {
    if ((families.at(family).queueFlags & VK_QUEUE_COMPUTE_BIT) != 0) return family;
  }
  throw std::runtime_error("it has no compute queue");
}

// It takes one buffer, and one integer as a push constant.
struct Shader {
  std::span<const std::uint32_t> code;
  VkDeviceSize buffer_size = 0;
  std::uint32_t groups_a_side = 1;
};

// The driver frees its objects when the process ends.
class VulkanQueue final : public ProbedQueue {
 public:
  VulkanQueue(VkPhysicalDevice hardware, const Shader& shader, VkPipelineCreateFlags flags = 0)
      : hardware_(hardware), shader_(shader) {
    const std::uint32_t family = compute_family(hardware);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    const VkDeviceCreateInfo device{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
    require(vkCreateDevice(hardware, &device, nullptr, &device_));
    vkGetDeviceQueue(device_, family, 0, &queue_);
    fence_ = create<VkFence>(vkCreateFence, device_, VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    pool_ =
        create<VkCommandPool>(vkCreateCommandPool, device_,
                              VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, family});
    const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    require(vkAllocateCommandBuffers(device_, &commands, &commands_));
    buffer_ = make_buffer(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).first;
    make_pipeline(bind_buffer(buffer_), flags);
  }
  VulkanQueue(const VulkanQueue&) = delete;
  VulkanQueue& operator=(const VulkanQueue&) = delete;

  void record(int count, int steps) override { record_series(count, steps, 0); }

  // The dispatches are given `argument`, then that plus `increase`, and so on.
  void record_series(int count, int argument, int increase) {
    begin_commands();
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &set_, 0, nullptr);
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                                  VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
    constexpr VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
    for (int i = 0; i < count; ++i, argument += increase) {
      if (i > 0) vkCmdPipelineBarrier(commands_, stage, stage, 0, 1, &barrier, 0, nullptr, 0, nullptr);
      vkCmdPushConstants(commands_, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof argument, &argument);
      vkCmdDispatch(commands_, shader_.groups_a_side, shader_.groups_a_side, 1);
    }
    require(vkEndCommandBuffer(commands_));
  }

  void submit() override {
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    require(vkQueueSubmit(queue_, 1, &info, fence_));
  }

  void wait() override {
    constexpr std::uint64_t ten_seconds = 10'000'000'000;
    require(vkWaitForFences(device_, 1, &fence_, VK_TRUE, ten_seconds));
    require(vkResetFences(device_, 1, &fence_));
  }

  std::vector<std::uint32_t> read_buffer() {
    const auto [copy, memory] = make_buffer(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_HOST_READ_BIT};
    constexpr VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT;
    const VkBufferCopy all{0, 0, shader_.buffer_size};
    begin_commands();
    vkCmdPipelineBarrier(commands_, stages, stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
    vkCmdCopyBuffer(commands_, buffer_, copy, 1, &all);
    vkCmdPipelineBarrier(commands_, stages, stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
    require(vkEndCommandBuffer(commands_));
    submit();
    wait();
    void* mapped = nullptr;
    require(vkMapMemory(device_, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    std::vector<std::uint32_t> words(shader_.buffer_size / sizeof(std::uint32_t));
    std::memcpy(words.data(), mapped, shader_.buffer_size);
    vkDestroyBuffer(device_, copy, nullptr);
    vkFreeMemory(device_, memory, nullptr);
    return words;
  }

 private:
  void begin_commands() {
    require(vkResetCommandPool(device_, pool_, 0));
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    require(vkBeginCommandBuffer(commands_, &begin));
  }

  std::pair<VkBuffer, VkDeviceMemory> make_buffer(VkMemoryPropertyFlags wanted) {
    constexpr VkBufferUsageFlags uses =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    auto* buffer = create<VkBuffer>(
        vkCreateBuffer, device_,
        VkBufferCreateInfo{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, shader_.buffer_size, uses});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer, &needs);
    VkPhysicalDeviceMemoryProperties memories{};
    vkGetPhysicalDeviceMemoryProperties(hardware_, &memories);
    for (std::uint32_t type = 0; type < memories.memoryTypeCount; ++type) {
      const bool suits = (memories.memoryTypes[type].propertyFlags & wanted) == wanted;
      if (!suits || ((needs.memoryTypeBits >> type) & 1U) == 0) continue;
      const VkMemoryAllocateInfo memory{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
      auto* allocated = create<VkDeviceMemory>(vkAllocateMemory, device_, memory);
      require(vkBindBufferMemory(device_, buffer, allocated, 0));
      return {buffer, allocated};
    }
    throw std::runtime_error("it has no memory for a storage buffer");
  }

  VkDescriptorSetLayout bind_buffer(VkBuffer buffer) {
    constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    const VkDescriptorSetLayoutBinding binding{0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    auto* layout = create<VkDescriptorSetLayout>(
        vkCreateDescriptorSetLayout, device_,
        VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1, &binding});
    const VkDescriptorPoolSize size{type, 1};
    auto* pool = create<VkDescriptorPool>(
        vkCreateDescriptorPool, device_,
        VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
    const VkDescriptorSetAllocateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
    require(vkAllocateDescriptorSets(device_, &set, &set_));
    const VkDescriptorBufferInfo whole{buffer, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, 0, 0, 1, type, nullptr, &whole};
    vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    return layout;
  }

  void make_pipeline(VkDescriptorSetLayout set_layout, VkPipelineCreateFlags flags) {
    const VkPushConstantRange steps{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(int)};
    layout_ = create<VkPipelineLayout>(vkCreatePipelineLayout, device_,
                                       VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                                  nullptr, 0, 1, &set_layout, 1, &steps});
    auto* shader = create<VkShaderModule>(vkCreateShaderModule, device_,
                                          VkShaderModuleCreateInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr,
                                                                   0, shader_.code.size_bytes(), shader_.code.data()});
    const VkComputePipelineCreateInfo pipeline{
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        nullptr,
        flags,
        {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, VK_SHADER_STAGE_COMPUTE_BIT, shader, "main"},
        layout_};
    require(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &pipeline, nullptr, &pipeline_));
  }

  VkPhysicalDevice hardware_;
  Shader shader_;
  VkBuffer buffer_{};
  VkDevice device_{};
  VkQueue queue_{};
  VkFence fence_{};
  VkCommandPool pool_{};
  VkCommandBuffer commands_{};
  VkDescriptorSet set_{};
  VkPipelineLayout layout_{};
  VkPipeline pipeline_{};
};

// None where no driver is installed.
inline std::vector<VkPhysicalDevice> vulkan_devices() {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
  const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
  VkInstance instance{};
  std::uint32_t count = 0;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) return {};
  if (vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS) return {};
  std::vector<VkPhysicalDevice> devices(count);
  require(vkEnumeratePhysicalDevices(instance, &count, devices.data()));
  return devices;
}

}  // namespace hetsched::api
