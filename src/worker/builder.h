#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "gpu/pipeline.h"
#include "launch/launch.h"

namespace vkbench {

// Makes each value once, however many threads ask for it. A failure is remembered too.
template <class Key, class Made>
class Memo {
 public:
  template <class Make>
  std::shared_ptr<const Made> get(const Key& key, Make make) {
    // Made when first waited for, by the thread that waits.
    std::unique_lock lock(mutex_);
    const auto entry =
        entries_.try_emplace(key, std::async(std::launch::deferred, make)).first->second;
    lock.unlock();
    return entry.get();
  }

  void forget_if_over(std::size_t count) {
    if (entries_.size() > count) {
      entries_.clear();
    }
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_future<std::shared_ptr<const Made>>> entries_;
};

using Shaders = std::vector<std::shared_ptr<const Shader>>;
using Pipelines = std::vector<std::shared_ptr<const Pipeline>>;

// Turns a launch's passes into pipelines, and keeps them for later problems.
class Builder {
 public:
  explicit Builder(const Device& device) : device_(device) {}

  // Both may be called from many threads at once.
  Shaders compile(const Launch& launch);
  Pipelines build(const Launch& launch, const Shaders& shaders);

  // Bounds the memory that a long sweep holds. Not while others are building.
  void trim();

 private:
  const Device& device_;
  Memo<ShaderSource, Shader> shaders_;
  Memo<std::tuple<std::shared_ptr<const Shader>, Specialization, std::optional<std::int64_t>>,
       Pipeline>
      pipelines_;
};

std::string hash_of(const Shaders& shaders);
std::string compilers_of(const Shaders& shaders);

}  // namespace vkbench
