#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>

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

  // Bounds the memory that a long sweep holds. Not while others are asking.
  void trim() {
    constexpr std::size_t kMostKept = 512;
    if (entries_.size() > kMostKept) {
      entries_.clear();
    }
  }

 private:
  std::mutex mutex_;
  std::map<Key, std::shared_future<std::shared_ptr<const Made>>> entries_;
};

}  // namespace vkbench
