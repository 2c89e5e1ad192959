// Takes the name of a way to dispatch, and prints a checksum of what came of it.

#include <csignal>
#include <cstring>
#include <iostream>
#include <map>
#include <thread>

#include "engine.h"

namespace captured {
namespace {

constexpr std::uint32_t kCount = 250;
using Ranges = std::vector<vk::DescriptorBufferInfo>;

Ranges two_buffers(Engine& engine, std::size_t floats = kCount) {
  return {engine.buffer(floats).range(), engine.buffer(floats).range()};
}

void start(Commands commands, const Kernel& kernel, vk::DescriptorSet set,
           std::uint32_t count = kCount, const std::vector<std::uint32_t>& offsets = {}) {
  commands.bindPipeline(kCompute, *kernel.pipeline);
  if (set) {
    commands.bindDescriptorSets(kCompute, *kernel.layout, 0, set, offsets);
  }
  commands.pushConstants<std::uint32_t>(*kernel.layout, vk::ShaderStageFlagBits::eCompute, 0,
                                        count);
  commands.pushConstants<float>(*kernel.layout, vk::ShaderStageFlagBits::eCompute, 4, 0.1F);
}

std::function<void(Commands)> scaling(const Kernel& kernel, vk::DescriptorSet set,
                                      std::uint32_t count = kCount,
                                      const std::vector<std::uint32_t>& offsets = {}) {
  return [=, &kernel](Commands commands) {
    start(commands, kernel, set, count, offsets);
    commands.dispatch((count + 63) / 64, 1, 1);
    barrier(commands);
  };
}

std::function<void(Commands)> plain(Engine& engine, const KernelRequest& request = {},
                                    std::uint32_t count = kCount) {
  const Kernel& kernel = engine.kernel(request);
  return scaling(kernel, engine.set(kernel, two_buffers(engine, count)), count);
}

// The second dispatch overwrites the first one's input, in the same command buffer.
void sets(Engine& engine) {
  const Kernel& kernel = engine.kernel();
  const Ranges ranges = two_buffers(engine);
  const vk::DescriptorSet forth = engine.set(kernel, ranges);
  const vk::DescriptorSet back = engine.set(kernel);
  engine.device.updateDescriptorSets(
      {}, {vk::CopyDescriptorSet{
               .srcSet = forth, .srcBinding = 1, .dstSet = back, .descriptorCount = 1},
           vk::CopyDescriptorSet{
               .srcSet = forth, .dstSet = back, .dstBinding = 1, .descriptorCount = 1}});
  engine.run([&](Commands commands) {
    scaling(kernel, forth)(commands);
    scaling(kernel, back, 100)(commands);
  });
}

void templates(Engine& engine) {
  for (const bool pushes : {false, true}) {
    const Kernel& kernel = engine.kernel({.pushes_descriptors = pushes, .turns = pushes ? 2U : 1U});
    const Ranges ranges = two_buffers(engine);
    const std::array data{ranges[1], ranges[0], ranges[0]};
    const vk::DescriptorUpdateTemplateEntry entry{
        0, 0, 2, Type::eStorageBuffer, 0, 2 * sizeof data[0]};
    const auto update = engine.device.createDescriptorUpdateTemplate(
        {.descriptorUpdateEntryCount = 1,
         .pDescriptorUpdateEntries = &entry,
         .templateType = static_cast<vk::DescriptorUpdateTemplateType>(pushes),
         .descriptorSetLayout = *kernel.set_layout,
         .pipelineBindPoint = kCompute,
         .pipelineLayout = *kernel.layout});
    const vk::DescriptorSet set = pushes ? vk::DescriptorSet() : engine.set(kernel);
    engine.run([&](Commands commands) {
      pushes ? commands.pushDescriptorSetWithTemplateKHR(*update, *kernel.layout, 0, data)
             : (*engine.device)
                   .updateDescriptorSetWithTemplate(set, *update, data,
                                                    *engine.device.getDispatcher());
      scaling(kernel, set)(commands);
    });
  }
}

void pushed(Engine& engine) {
  const Kernel& kernel = engine.kernel({.pushes_descriptors = true});
  const Ranges ranges = two_buffers(engine);
  engine.run([&](Commands commands) {
    for (const std::uint32_t binding : {1, 0}) {
      commands.pushDescriptorSetKHR(kCompute, *kernel.layout, 0,
                                    vk::WriteDescriptorSet{.dstBinding = binding,
                                                           .descriptorCount = 1,
                                                           .descriptorType = Type::eStorageBuffer,
                                                           .pBufferInfo = &ranges[binding]});
    }
    scaling(kernel, {})(commands);
  });
}

void dynamic_offsets(Engine& engine) {
  const Kernel& kernel =
      engine.kernel({.types = {Type::eStorageBufferDynamic, Type::eStorageBufferDynamic}});
  const Buffer& both = engine.buffer(2048);
  engine.run(scaling(
      kernel,
      engine.set(kernel, {both.range(256, 1000), both.range(0, 1000)}, Type::eStorageBufferDynamic),
      kCount, {512, 4096}));
}

// The output is the second half of the input's range, of which only the first is read.
void overlap(Engine& engine) {
  const Kernel& kernel = engine.kernel();
  const Buffer& both = engine.buffer(1024);
  engine.run(scaling(kernel, engine.set(kernel, {both.range(256, 2048), both.range(1280, 400)})));
  engine.run(scaling(kernel, engine.set(kernel, {both.range(), both.range()})));
}

void texels(Engine& engine) {
  const Kernel& kernel = engine.kernel(
      {"texels", {Type::eUniformBuffer, Type::eUniformTexelBuffer, Type::eStorageTexelBuffer}});
  const vk::DescriptorSet set =
      engine.set(kernel, {engine.buffer(4).range()}, Type::eUniformBuffer);
  const auto view = [&](vk::Format format, std::uint32_t binding, Type type) {
    auto made = engine.device.createBufferView(
        {.buffer = *engine.buffer(512).handle, .format = format, .offset = 256, .range = 1024});
    engine.device.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                              .dstBinding = binding,
                                                              .descriptorCount = 1,
                                                              .descriptorType = type,
                                                              .pTexelBufferView = &*made},
                                       {});
    return made;
  };
  const auto x = view(vk::Format::eR32G32B32A32Sfloat, 1, Type::eUniformTexelBuffer);
  const auto y = view(vk::Format::eR32Sint, 2, Type::eStorageTexelBuffer);
  engine.run(scaling(kernel, set, 64));
}

void images(Engine& engine) {
  const std::vector types{Type::eCombinedImageSampler, Type::eSampledImage, Type::eSampler,
                          Type::eStorageImage};
  const Kernel& kernel = engine.kernel({"images", types});
  constexpr auto kBorder = vk::SamplerAddressMode::eClampToBorder;
  const auto bordered =
      engine.device.createSampler({.addressModeU = kBorder, .addressModeV = kBorder});
  const auto repeating = engine.device.createSampler({});
  constexpr auto kRead = vk::ImageLayout::eShaderReadOnlyOptimal;
  const vk::ImageView x = engine.image(vk::ImageUsageFlagBits::eSampled, kRead);
  const std::array<vk::DescriptorImageInfo, 4> all{
      {{*bordered, x, kRead},
       {{}, x, kRead},
       {*repeating},
       {{},
        engine.image(vk::ImageUsageFlagBits::eStorage, vk::ImageLayout::eGeneral),
        vk::ImageLayout::eGeneral}}};
  const vk::DescriptorSet set = engine.set(kernel);
  for (std::uint32_t binding = 0; binding < all.size(); ++binding) {
    engine.device.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                              .dstBinding = binding,
                                                              .descriptorCount = 1,
                                                              .descriptorType = types[binding],
                                                              .pImageInfo = &all.at(binding)},
                                       {});
  }
  engine.run(scaling(kernel, set, 64));
  engine.run(scaling(kernel, set, 64));
}

void addresses(Engine& engine) {
  const Kernel& kernel = engine.kernel({"addresses", {}});
  const auto address = [&] {
    return engine.device.getBufferAddress({.buffer = *engine.buffer(100).handle});
  };
  const std::array both{address() + 8, address() + 20};
  engine.run([&](Commands commands) {
    commands.bindPipeline(kCompute, *kernel.pipeline);
    commands.pushConstants<vk::DeviceAddress>(*kernel.layout, vk::ShaderStageFlagBits::eCompute, 0,
                                              both);
    commands.dispatch(1, 1, 1);
  });
}

void secondary(Engine& engine) {
  const auto inner = engine.record(plain(engine), vk::CommandBufferLevel::eSecondary);
  for (int turn = 0; turn < 2; ++turn) {
    engine.run([&](Commands commands) { commands.executeCommands(*inner.commands); });
  }
}

// Each run changes its own input. The last two are under way at once.
void resubmitted(Engine& engine) {
  const Kernel& kernel = engine.kernel();
  const vk::DescriptorBufferInfo both = engine.buffer(kCount).range();
  const auto recorded = engine.record(scaling(kernel, engine.set(kernel, {both, both})), {},
                                      vk::CommandBufferUsageFlagBits::eSimultaneousUse);
  engine.submit(recorded);
  engine.device.waitIdle();
  engine.submit(recorded);
  engine.submit(recorded);
  engine.device.waitIdle();
}

void indirect(Engine& engine) {
  const Kernel& kernel = engine.kernel();
  const vk::DescriptorSet set = engine.set(kernel, two_buffers(engine));
  const Buffer& counts = engine.buffer(5);
  const std::array<std::uint32_t, 3> groups{3, 1, 1};
  std::memcpy(&counts.values[2], groups.data(), sizeof groups);
  engine.run([&](Commands commands) {
    start(commands, kernel, set);
    commands.dispatchIndirect(*counts.handle, 8);
  });
}

// On two queues, where the device has them.
void threads(Engine& engine) {
  std::vector<std::function<void(Commands)>> work;
  for (const std::uint32_t count : {100, 200, 300, 400}) {
    work.push_back(plain(engine, {}, count));
  }
  std::vector<std::jthread> all;
  for (std::size_t index = 0; index < work.size(); ++index) {
    all.emplace_back([&, index] {
      for (int turn = 0; turn < 25; ++turn) {
        engine.run(work[index], index);
      }
    });
  }
}

void based(Engine& engine) {
  const Kernel& kernel = engine.kernel();
  const vk::DescriptorSet set = engine.set(kernel, two_buffers(engine));
  engine.run([&](Commands commands) {
    start(commands, kernel, set);
    commands.dispatchBase(1, 0, 0, 1, 1, 1);
  });
}

// `frequent` is far cheaper than `heavy` at first, and far costlier in the end.
void costs(Engine& engine) {
  engine.run(plain(engine, {.name = "light"}, 64));
  const auto heavy = plain(engine, {.turns = 1000, .name = "heavy"}, 8192);
  engine.run(heavy);
  engine.run(heavy);
  const Kernel& kernel = engine.kernel({.turns = 200, .name = "frequent"});
  const Buffer& y = engine.buffer(8192);
  const auto frequent =
      scaling(kernel, engine.set(kernel, {engine.buffer(8192).range(), y.range()}), 8192);
  for (int turn = 0; turn < 200; ++turn) {
    y.values[0] = 0;
    engine.run(frequent);
  }
}

template <int signal>
void ending_by(Engine& engine) {
  engine.run(plain(engine));
  // As Ctrl-C does, to the whole group.
  signal == SIGINT ? kill(0, signal) : raise(signal);
}

}  // namespace
}  // namespace captured

int main(int count, char** arguments) try {
  using namespace captured;
  const std::map<std::string, void (*)(Engine&)> ways{
      {"sets", sets},
      {"templates", templates},
      {"pushed", pushed},
      {"dynamic_offsets", dynamic_offsets},
      {"overlap", overlap},
      {"texels", texels},
      {"images", images},
      {"addresses", addresses},
      {"secondary", secondary},
      {"resubmitted", resubmitted},
      {"indirect", indirect},
      {"threads", threads},
      {"based", based},
      {"costs", costs},
      {"idle",
       [](Engine& engine) {
         const Kernel& kernel = engine.kernel();
         const auto same = engine.set(kernel, two_buffers(engine));
         engine.run(scaling(kernel, same));
         engine.run(scaling(kernel, same, 100));
       }},
      {"race", [](Engine& engine) { engine.run(plain(engine, {"race"}, 64)); }},
      {"killed", ending_by<SIGKILL>},
      {"interrupted", ending_by<SIGINT>}};
  Engine engine;
  ways.at(count > 1 ? arguments[1] : "")(engine);
  std::cout << engine.checksum() << '\n';
  return count > 2 ? std::stoi(arguments[2]) : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 99;
}
