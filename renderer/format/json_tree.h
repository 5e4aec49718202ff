// JSON that remembers its lines, repeated keys and the digits of its numbers, which nlohmann::json does not.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace raystack {

struct JsonValue {
    enum class Kind { Null, Boolean, Number, String, Array, Object };

    Kind kind = Kind::Null;
    int line = 0;     ///< of its key, or of its start if it has none
    std::string key;  ///< in the enclosing object
    std::string text; ///< a string's content, or a literal as JSON spells it
    std::vector<JsonValue> children;

    /// The first child with that key, or null.
    const JsonValue* find(std::string_view wanted) const;
};

/// Accepts comments, and a byte-order mark, which may be UTF-16's. Throws InputError, which names `file` and
/// the line.
JsonValue parse_json(std::string_view text, const std::filesystem::path& file);

/// Whether the text is JSON with no comment in it.
bool is_plain_json(std::string_view text);

} // namespace raystack
