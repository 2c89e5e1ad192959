#include "gpu/commands.h"

#include <array>

#include "gpu/context.h"

namespace vkbench {

using Access = vk::AccessFlagBits;
using Stage = vk::PipelineStageFlagBits;

namespace {

constexpr auto kLayout = vk::ImageLayout::eGeneral;

vk::Image handle_of(Image image) { return *image.ring->handles().images[image.slot]; }

vk::BufferImageCopy whole_copy(const Region& region, Image image) {
  const auto [width, height, depth] = image.ring->shape().extent;
  return {.bufferOffset = region.offset,
          .imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
          .imageExtent = {width, height, depth}};
}

}  // namespace

struct Commands::State {
  explicit State(const Context& owner)
      : context(owner),
        pool(owner.device, {.queueFamilyIndex = owner.queue_family}),
        buffers(
            owner.device.allocateCommandBuffers({.commandPool = *pool, .commandBufferCount = 2})),
        fence(owner.device, vk::FenceCreateInfo{}),
        queries(owner.device, {.queryType = vk::QueryType::eTimestamp, .queryCount = 2}) {}

  const vk::raii::CommandBuffer& recording() {
    if (begun == 0) {
      pool.reset();
      begin_next();
    }
    return buffers[begun - 1];
  }

  void begin_next() {
    buffers.at(begun++).begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    bound = nullptr;
  }

  void bind(const Pipeline& pipeline) {
    if (std::exchange(bound, &pipeline) != &pipeline) {
      recording().bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline.handles().pipeline);
    }
  }

  void barrier(vk::PipelineStageFlags from, vk::PipelineStageFlags to, vk::AccessFlags writes,
               vk::AccessFlags uses) {
    recording().pipelineBarrier(
        from, to, {}, vk::MemoryBarrier{.srcAccessMask = writes, .dstAccessMask = uses}, {}, {});
  }

  const Context& context;
  vk::raii::CommandPool pool;
  std::vector<vk::raii::CommandBuffer> buffers;  // The second is for what is timed.
  vk::raii::Fence fence;
  vk::raii::QueryPool queries;
  std::uint32_t begun = 0;
  const Pipeline* bound = nullptr;
  Activity::Clock::time_point submitted;
};

Commands::Commands(const Device& device) : state_(std::make_unique<State>(device.context())) {}
Commands::~Commands() = default;

void Commands::fill(const Region& region, std::uint32_t word) {
  if (region.bytes > 0) {
    state_->recording().fillBuffer(*region.buffer->handles().buffer, region.offset, region.bytes,
                                   word);
  }
}

void Commands::copy(const Region& from, const Region& to) {
  if (from.bytes > 0) {
    state_->recording().copyBuffer(*from.buffer->handles().buffer, *to.buffer->handles().buffer,
                                   vk::BufferCopy{from.offset, to.offset, from.bytes});
  }
}

void Commands::initialize(Image image) {
  state_->recording().pipelineBarrier(
      Stage::eTopOfPipe, Stage::eTransfer, {}, {}, {},
      vk::ImageMemoryBarrier{.dstAccessMask = Access::eTransferWrite,
                             .newLayout = kLayout,
                             .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                             .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                             .image = handle_of(image),
                             .subresourceRange = kWholeImage});
}

void Commands::clear(Image image) {
  state_->recording().clearColorImage(handle_of(image), kLayout, {}, kWholeImage);
}

void Commands::copy(const Region& from, Image to) {
  state_->recording().copyBufferToImage(*from.buffer->handles().buffer, handle_of(to), kLayout,
                                        whole_copy(from, to));
}

void Commands::copy(Image from, const Region& to) {
  state_->recording().copyImageToBuffer(handle_of(from), kLayout, *to.buffer->handles().buffer,
                                        whole_copy(to, from));
}

void Commands::dispatch(const Dispatch& dispatch, std::size_t slot) {
  constexpr auto kCompute = vk::PipelineBindPoint::eCompute;
  const vk::raii::CommandBuffer& buffer = state_->recording();
  const Pipeline::Handles& pipeline = dispatch.pipeline().handles();
  const Dispatch::Handles::Slot& inputs = dispatch.handles().slots[slot];
  state_->bind(dispatch.pipeline());
  if (!inputs.sets.empty()) {
    buffer.bindDescriptorSets(kCompute, *pipeline.layout, 0, inputs.sets, {});
  }
  if (!inputs.push_constants.empty()) {
    buffer.pushConstants<std::byte>(*pipeline.layout, vk::ShaderStageFlagBits::eCompute, 0,
                                    inputs.push_constants);
  }
  if (const Region& counts = inputs.counts; counts.buffer != nullptr) {
    buffer.dispatchIndirect(*counts.buffer->handles().buffer, counts.offset);
  } else {
    buffer.dispatch(dispatch.groups()[0], dispatch.groups()[1], dispatch.groups()[2]);
  }
}

void Commands::barrier() {
  state_->barrier(Stage::eAllCommands, Stage::eAllCommands, Access::eMemoryWrite,
                  Access::eMemoryRead | Access::eMemoryWrite);
}

void Commands::compute_barrier(bool before_indirect) {
  vk::PipelineStageFlags stages = Stage::eComputeShader;
  vk::AccessFlags uses = Access::eShaderRead | Access::eShaderWrite | Access::eUniformRead;
  if (before_indirect) {
    stages |= Stage::eDrawIndirect;
    uses |= Access::eIndirectCommandRead;
  }
  state_->barrier(stages, stages, Access::eShaderWrite, uses);
}

// A timestamp at the bottom of the pipe waits for all earlier work, but holds no later work back:
// the barrier behind it does that. MoltenVK puts a timestamp off until the end of a run of
// dispatches, so the timed ones start a command buffer of their own.
void Commands::start_clock() {
  state_->recording().resetQueryPool(*state_->queries, 0, 2);
  barrier();
  state_->recording().end();
  const Pipeline* lead_in = state_->bound;
  state_->begin_next();
  if (lead_in != nullptr) {
    state_->bind(*lead_in);
  }
  state_->recording().writeTimestamp(Stage::eBottomOfPipe, *state_->queries, 0);
  state_->barrier(Stage::eAllCommands, Stage::eAllCommands, {}, {});
}

void Commands::stop_clock() {
  state_->recording().writeTimestamp(Stage::eBottomOfPipe, *state_->queries, 1);
}

void Commands::submit() {
  state_->barrier(Stage::eAllCommands, Stage::eAllCommands | Stage::eHost, Access::eMemoryWrite,
                  Access::eMemoryRead | Access::eMemoryWrite | Access::eHostRead);
  state_->recording().end();
  const std::array handles{*state_->buffers[0], *state_->buffers[1]};
  state_->submitted = Activity::Clock::now();
  state_->context.queue.submit(vk::SubmitInfo{.commandBufferCount = std::exchange(state_->begun, 0),
                                              .pCommandBuffers = handles.data()},
                               *state_->fence);
}

// Without a limit: the main process ends a worker that hangs.
void Commands::wait() {
  const vk::raii::Device& device = state_->context.device;
  while (device.waitForFences(*state_->fence, VK_TRUE, ~0ULL) == vk::Result::eTimeout) {
  }
  state_->context.activity.note_work(state_->submitted, Activity::Clock::now());
  device.resetFences(*state_->fence);
}

double Commands::elapsed_microseconds() const {
  const auto [result, ticks] = state_->queries.getResult<std::array<std::uint64_t, 2>>(
      0, 2, sizeof(std::uint64_t), vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait);
  return state_->context.info.clock.microseconds_between(ticks[0], ticks[1]);
}

}  // namespace vkbench
