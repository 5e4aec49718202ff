// The device memory that a launch's arguments lead to.
#pragma once

#include <raystack/probe/host/session.h>
#include <raystack/probe/host/target.h>

namespace raystack::probe {

struct PassedArray {
    char* data;
    KnownArray known;

    std::string download() const {
        std::string bytes(static_cast<std::size_t>(known.count * known.size), '\0');
        if (!Target::copy(bytes.data(), data, bytes.size())) bytes.clear();
        return bytes;
    }
};

/// Found by looking at every word of the arguments, so that pointers inside structs count too.
class ArgumentMemory {
public:
    template <class Argument>
    void add(Session& session, const Argument& argument) {
        constexpr std::size_t size = sizeof(Argument); // NOLINT(bugprone-sizeof-expression)
        if constexpr (alignof(Argument) >= alignof(char*)) {
            for (std::size_t offset = 0; offset + sizeof(char*) <= size; offset += sizeof(char*)) {
                char* address = nullptr;
                memcpy(static_cast<void*>(&address), &reinterpret_cast<const char&>(argument) + offset,
                       sizeof address);
                if (address != nullptr) add_address(session, address);
            }
        }
    }

    const std::vector<PassedArray>& arrays() const { return arrays_; }

    /// The contents of every allocation.
    std::vector<std::string> save() const {
        std::vector<std::string> saved;
        for (const auto& [base, size] : allocations_) {
            saved.emplace_back(static_cast<std::size_t>(size), '\0');
            Target::copy(saved.back().data(), base, size);
        }
        return saved;
    }

    void restore(const std::vector<std::string>& saved) const {
        auto bytes = saved.begin();
        for (const auto& [base, size] : allocations_) Target::copy(base, (bytes++)->data(), size);
    }

private:
    void add_address(Session& session, char* address) {
        std::optional<KnownArray> known = session.array_at(address);
        Span span = Target::allocation_at(address);
        if (span.base == nullptr && known) span = {address, known->count * known->size};
        if (span.base != nullptr) allocations_[span.base] = span.size;
        for (const PassedArray& array : arrays_)
            if (array.data == address) return;
        if (known && address + known->count * known->size <= span.base + span.size)
            arrays_.push_back({address, *known});
    }

    std::map<char*, U64> allocations_;
    std::vector<PassedArray> arrays_;
};

} // namespace raystack::probe
