// A look at an FBX file's records, for what Assimp does not check or does not tell.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace raystack::assimp {

struct FbxRecord {
    std::size_t depth = 0; ///< 0 at the top
    std::string_view name;
    std::vector<std::string> values; ///< the first few, as text; an array is empty

    std::string_view value(std::size_t index) const {
        return index < values.size() ? std::string_view(values[index]) : std::string_view();
    }
};

bool is_binary_fbx(std::string_view bytes);

/// Visits each record before those within it. Throws InputError for damage that it meets, and for nesting
/// or an array's length past all reason.
void visit_fbx_records(std::string_view bytes, const std::function<void(const FbxRecord&)>& visit);

} // namespace raystack::assimp
