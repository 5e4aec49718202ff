// Takes a value apart into whole numbers and a blob, and puts it together again, by its list of `fields`.
#pragma once

#include "protocol/compare_fields.h"
#include "protocol/fields.h"
#include "support/error.h"

#include <algorithm>

namespace raystack::protocol {

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

/// Goes as it lies in memory.
template <class T>
constexpr bool is_plain = std::is_floating_point_v<T> || std::same_as<T, Vec3> || std::same_as<T, Float3>;

/// A string or vector whose elements can be copied as bytes.
template <class T>
concept Bulk = std::ranges::contiguous_range<T> && std::is_trivially_copyable_v<typename T::value_type>;

class Packer {
public:
    const std::vector<std::int64_t>& numbers() const { return numbers_; }
    /// Its pieces point into what was put.
    const std::vector<std::string_view>& blob() const { return blob_; }

    template <class T>
    void put(const T& value) {
        if constexpr (Whole<T>) {
            numbers_.push_back(static_cast<std::int64_t>(value));
        } else if constexpr (is_plain<T>) {
            put_bytes(&value, sizeof value);
        } else if constexpr (Bulk<T>) {
            put(value.size());
            put_bytes(value.data(), value.size() * sizeof(typename T::value_type));
        } else {
            fields(value, [this](const auto&... field) { (this->put(field), ...); });
        }
    }

    void put(const std::filesystem::path& path) { put(path.native()); }

    template <class T>
        requires(!Bulk<std::vector<T>>)
    void put(const std::vector<T>& list) {
        put(list.size());
        for (const T& element : list) put(element);
    }

    template <class T>
    void put(const std::optional<T>& maybe) {
        put(maybe.has_value());
        if (maybe) put(*maybe);
    }

    void put(const std::shared_ptr<const Image>& image) {
        put(image != nullptr);
        if (image) put(*image);
    }

    void put(const std::shared_ptr<const Sight>& sight) {
        if (!sight) throw DeviceError("cannot send a sight that has no data");
        put(*sight);
    }

    /// The hash stays behind: the far end computes its own from what arrived.
    template <class Data>
    void put(const std::shared_ptr<const Hashed<Data>>& asset) {
        if (!asset) throw DeviceError("cannot send an asset that has no data");
        put(asset->data);
    }

    template <class... Kinds>
    void put(const std::variant<Kinds...>& choice) {
        put(choice.index());
        std::visit([this](const auto& chosen) { this->put(chosen); }, choice);
    }

private:
    void put_bytes(const void* bytes, std::size_t size) {
        blob_.emplace_back(static_cast<const char*>(bytes), size);
    }

    std::vector<std::int64_t> numbers_;
    std::vector<std::string_view> blob_;
};

[[noreturn]] inline void damaged(const std::string& how) {
    throw DeviceError("a message is damaged: " + how);
}

class Unpacker {
public:
    Unpacker(std::vector<std::int64_t> numbers, std::string_view blob)
        : numbers_(std::move(numbers)), blob_(blob) {}

    void finish() const {
        if (next_ != numbers_.size() || !blob_.empty()) damaged("it is longer than its fields");
    }

    template <class T>
    T take() {
        T value{};
        get(value);
        return value;
    }

private:
    template <class T>
    void get(T& value) {
        if constexpr (std::is_enum_v<T>) {
            const auto index = take<std::size_t>();
            if (index > static_cast<std::size_t>(last_of(value))) damaged("it names an unknown choice");
            value = static_cast<T>(index);
        } else if constexpr (Whole<T>) {
            const std::int64_t number = next_number();
            value = static_cast<T>(number);
            if (static_cast<std::int64_t>(value) != number) damaged("a number is too large for its field");
        } else if constexpr (is_plain<T>) {
            get_bytes(&value, sizeof value);
        } else if constexpr (Bulk<T>) {
            const auto count = take<std::size_t>();
            if (count > blob_.size() / sizeof(typename T::value_type)) damaged("an array runs past its end");
            value.resize(count);
            get_bytes(value.data(), count * sizeof(typename T::value_type));
        } else {
            fields(value, [this](auto&... field) { (this->get(field), ...); });
        }
    }

    void get(std::filesystem::path& path) { path = take<std::string>(); }

    template <class T>
        requires(!Bulk<std::vector<T>>)
    void get(std::vector<T>& list) {
        for (auto left = take<std::size_t>(); left > 0; --left) list.push_back(take<T>());
    }

    template <class T>
    void get(std::optional<T>& maybe) {
        if (take<bool>()) maybe = take<T>();
    }

    void get(std::shared_ptr<const Image>& image) {
        if (!take<bool>()) return;
        image = std::make_shared<const Image>(take<Image>());
        if (std::min(image->width, image->height) < 0 ||
            image->pixels.size() != static_cast<std::size_t>(image->width) * image->height)
            damaged("an image's size does not match its pixels");
    }

    void get(std::shared_ptr<const Sight>& sight) {
        sight = std::make_shared<const Sight>(take<Sight>());
        const std::size_t pixels = static_cast<std::size_t>(sight->width) * sight->height;
        if (std::min(sight->width, sight->height) < 0 || sight->node.size() != pixels ||
            sight->clay.size() != sight->distance.size() ||
            (!sight->clay.empty() && sight->clay.size() != pixels))
            damaged("a sight's size does not match its pixels");
    }

    void get(Layer& layer) {
        fields(layer, [this](auto&... field) { (this->get(field), ...); });
        const std::size_t pixels = static_cast<std::size_t>(layer.width) * layer.height;
        if (std::min(layer.width, layer.height) < 0 || layer.values.size() != pixels ||
            layer.present.size() != pixels || layer.components < 1 || layer.components > 3)
            damaged("a layer's size does not match its pixels");
    }

    template <class Data>
    void get(std::shared_ptr<const Hashed<Data>>& asset) {
        try {
            asset = share(take<Data>());
        } catch (const InputError& error) {
            damaged(error.cause());
        }
    }

    template <class... Kinds>
    void get(std::variant<Kinds...>& choice) {
        const auto index = take<std::size_t>();
        if (index >= sizeof...(Kinds)) damaged("it is of an unknown kind");
        std::size_t candidate = 0;
        ((candidate++ == index ? get(choice.template emplace<Kinds>()) : void()), ...);
    }

    std::int64_t next_number() {
        if (next_ == numbers_.size()) damaged("its header lacks a number");
        return numbers_[next_++];
    }

    void get_bytes(void* bytes, std::size_t size) {
        if (size > blob_.size()) damaged("it is shorter than its fields");
        blob_.remove_prefix(blob_.copy(static_cast<char*>(bytes), size));
    }

    std::vector<std::int64_t> numbers_;
    std::size_t next_ = 0;
    std::string_view blob_; ///< what is left of it
};

/// For a value that is no Message: the count of its numbers, the numbers, and the blob.
template <class T>
std::string to_bytes(const T& value) {
    Packer packer;
    packer.put(value);
    const std::uint64_t count = packer.numbers().size();
    std::string bytes(reinterpret_cast<const char*>(&count), sizeof count);
    bytes.append(reinterpret_cast<const char*>(packer.numbers().data()), count * sizeof(std::int64_t));
    for (const std::string_view piece : packer.blob()) bytes += piece;
    return bytes;
}

/// Throws DeviceError unless the bytes make exactly one consistent value.
template <class T>
T from_bytes(std::string_view bytes) {
    std::uint64_t count = 0;
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&count), sizeof count));
    if (count > bytes.size() / sizeof(std::int64_t)) damaged("its header runs past its end");
    std::vector<std::int64_t> numbers(count);
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(numbers.data()), count * sizeof(std::int64_t)));
    Unpacker unpacker(std::move(numbers), bytes);
    T value = unpacker.take<T>();
    unpacker.finish();
    return value;
}

} // namespace raystack::protocol
