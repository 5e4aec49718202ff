#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <utility>

namespace raystack {

using Seconds = std::chrono::duration<double>;

/// What one thread has received, for another to take.
template <class Item>
class Inbox {
public:
    void put(Item item) {
        const std::scoped_lock lock(mutex_);
        items_.push_back(std::move(item));
        changed_.notify_all();
    }

    /// No more will come. The first failure that is given stays.
    void close(const std::exception_ptr& failure = {}) {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        if (!failure_) failure_ = failure;
        changed_.notify_all();
    }

    /// All that is there, after waiting for an item for that long, or for ever. Once it is closed and empty,
    /// it throws the failure, or gives nothing.
    std::optional<std::deque<Item>> take(std::optional<Seconds> patience = {}) {
        std::unique_lock lock(mutex_);
        const auto has_news = [&] { return closed_ || !items_.empty(); };
        if (!patience)
            changed_.wait(lock, has_news);
        else if (patience->count() > 0)
            changed_.wait_for(lock, *patience, has_news);
        if (!closed_ || !items_.empty()) return std::exchange(items_, {});
        if (failure_) std::rethrow_exception(failure_);
        return {};
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
    bool closed_ = false;
    std::exception_ptr failure_;
};

} // namespace raystack
