#include "protocol/packing.h"

#include "protocol/packer.h"

#include <nlohmann/json.hpp>

namespace raystack::protocol {

Packed pack(const Message& message) {
    Packer packer;
    packer.put(message);
    return {nlohmann::json(packer.numbers()).dump(), packer.blob()};
}

Message unpack(std::string_view header, std::string_view blob) {
    const nlohmann::json numbers = nlohmann::json::parse(header, nullptr, /*allow_exceptions=*/false);
    if (!numbers.is_array() || !std::ranges::all_of(numbers, &nlohmann::json::is_number_integer))
        damaged("its header is not a JSON array of whole numbers");
    Unpacker unpacker(numbers.get<std::vector<std::int64_t>>(), blob);
    auto message = unpacker.take<Message>();
    unpacker.finish();
    return message;
}

} // namespace raystack::protocol
