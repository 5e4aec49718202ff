#include "protocol/packing.h"

#include "protocol/compare_fields.h"
#include "protocol/fields.h"
#include "support/error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace raystack::protocol {
namespace {

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
concept Real = std::is_floating_point_v<T> || std::same_as<T, Vec3> || std::same_as<T, Float3>;

/// A string or vector whose elements can be copied as bytes.
template <class T>
concept Bulk = std::ranges::contiguous_range<T> && std::is_trivially_copyable_v<typename T::value_type>;

class Packer {
public:
    Packed finish() { return {nlohmann::json(numbers_).dump(), std::move(blob_)}; }

    template <class T>
    void put(const T& value) {
        if constexpr (Whole<T>) {
            numbers_.push_back(static_cast<std::int64_t>(value));
        } else if constexpr (Real<T>) {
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

[[noreturn]] void damaged(const std::string& how) {
    throw DeviceError("a message is damaged: " + how);
}

class Unpacker {
public:
    Unpacker(std::string_view header, std::string_view blob)
        : numbers_(nlohmann::json::parse(header, nullptr, /*allow_exceptions=*/false)), blob_(blob) {
        if (!numbers_.is_array()) damaged("its header is not a JSON array");
    }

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
        } else if constexpr (Real<T>) {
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
        if (next_ == numbers_.size() || !numbers_[next_].is_number_integer())
            damaged("its header lacks a number");
        return numbers_[next_++].get<std::int64_t>();
    }

    void get_bytes(void* bytes, std::size_t size) {
        if (size > blob_.size()) damaged("it is shorter than its fields");
        blob_.remove_prefix(blob_.copy(static_cast<char*>(bytes), size));
    }

    nlohmann::json numbers_;
    std::size_t next_ = 0;
    std::string_view blob_; ///< what is left of it
};

} // namespace

Packed pack(const Message& message) {
    Packer packer;
    packer.put(message);
    return packer.finish();
}

Message unpack(std::string_view header, std::string_view blob) {
    Unpacker unpacker(header, blob);
    auto message = unpacker.take<Message>();
    unpacker.finish();
    return message;
}

} // namespace raystack::protocol
