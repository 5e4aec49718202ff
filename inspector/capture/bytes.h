// Takes a capture file apart, from the front, and puts one together.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace raystack::capture_bytes {

/// Thrown for a file that is cut short or inconsistent. Whoever knows its name makes the message.
struct Damage {};

inline void require(bool sound) {
    if (!sound) throw Damage{};
}

inline std::string_view take(std::string_view& bytes, std::size_t size) {
    require(size <= bytes.size());
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
}

template <class T>
T take(std::string_view& bytes) {
    T item;
    take(bytes, sizeof item).copy(reinterpret_cast<char*>(&item), sizeof item);
    return item;
}

/// Up to a zero byte.
inline std::string take_text(std::string_view& bytes) {
    std::string text(take(bytes, bytes.find('\0')));
    bytes.remove_prefix(1);
    return text;
}

/// All the rest, onto the end of the list.
template <class T>
void take_all(std::string_view bytes, std::vector<T>& items) {
    while (!bytes.empty()) items.push_back(take<T>(bytes));
}

template <class T>
void put(std::string& bytes, const T& item) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
}

/// A string or a vector, after its length in 8 bytes.
template <class List>
void put_list(std::string& bytes, const List& list) {
    put(bytes, std::uint64_t{list.size()});
    if (!list.empty()) bytes.append(reinterpret_cast<const char*>(list.data()), list.size() * sizeof list[0]);
}

template <class List>
List take_list(std::string_view& bytes) {
    constexpr std::size_t item_size = sizeof(typename List::value_type);
    const auto count = take<std::uint64_t>(bytes);
    require(count <= bytes.size() / item_size);
    List list(count, typename List::value_type{});
    take(bytes, count * item_size).copy(reinterpret_cast<char*>(list.data()), count * item_size);
    return list;
}

} // namespace raystack::capture_bytes
