#pragma once

#include <raystack/kernel/bvh_view.h>

#include <memory>
#include <vector>

namespace raystack {

/// Where a device's kernels can read.
class Memory {
public:
    virtual ~Memory() = default;

    /// Makes the bytes readable by kernels, at the address that the result holds, for as long as it lives.
    virtual std::shared_ptr<const void> place(std::shared_ptr<const void> bytes, std::size_t size) = 0;

    /// Of the trees that its kernels walk.
    virtual kernel::BvhLayout layout() const = 0;
};

/// Owns some arrays in a device's memory. An empty array is placed at null.
class Arena {
public:
    explicit Arena(Memory& memory) : memory_(&memory) {}

    kernel::BvhLayout layout() const { return memory_->layout(); }

    /// For an array that `owner` keeps alive, which the CPU device then need not copy.
    template <class T>
    const T* add(const std::vector<T>& items, const std::shared_ptr<const void>& owner) {
        if (items.empty()) return nullptr;
        held_.push_back(memory_->place({owner, items.data()}, items.size() * sizeof(T)));
        return static_cast<const T*>(held_.back().get());
    }

    template <class T>
    const T* add(std::vector<T> items) {
        const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
        return add(*owner, owner);
    }

    /// Keeps something alive that the arrays point into.
    void keep(std::shared_ptr<const void> dependency) { held_.push_back(std::move(dependency)); }

private:
    Memory* memory_;
    std::vector<std::shared_ptr<const void>> held_;
};

} // namespace raystack
