#include "import/file_search.h"

#include "import/text.h"

#include <algorithm>
#include <clocale>
#include <cwctype>
#include <optional>
#include <span>
#include <vector>

namespace raystack {
namespace {

namespace fs = std::filesystem;

/// In lower case, in any script. Some URI decoders turn "+" into a space, so the two match each other.
std::wstring folded(const fs::path& name) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    std::wstring text;
    for (const char32_t letter : fs::path(to_utf8(lower_case(name.string()))).u32string())
        text += static_cast<wchar_t>(unicode != nullptr ? towlower_l(letter, unicode) : letter);
    std::ranges::replace(text, L'+', L' ');
    return text;
}

std::optional<fs::path> find_entry(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::wstring wanted = folded(name);
    std::optional<fs::path> first; // by name, since a folder lists its entries in any order
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
        if (folded(entry->path().filename()) == wanted && (!first || entry->path() < *first))
            first = entry->path();
    return first;
}

std::optional<fs::path> follow(const fs::path& folder, std::span<const fs::path> steps) {
    std::optional<fs::path> place = folder;
    for (const fs::path& step : steps)
        if (place) place = find_entry(*place, step);
    if (!place || !file_exists(*place)) return std::nullopt;
    return place->lexically_normal();
}

} // namespace

fs::path find_file(const fs::path& folder, std::string_view reference) {
    reference = trimmed(reference);
    if (reference.size() > 2 && reference.starts_with('"') && reference.ends_with('"'))
        reference = reference.substr(1, reference.size() - 2);
    if (reference.starts_with("file://")) reference.remove_prefix(7);
    std::string text = to_utf8(std::string(reference));
    std::ranges::replace(text, '\\', '/');

    const fs::path written(text);
    const std::vector<fs::path> steps(written.begin(), written.end());
    for (std::size_t skipped = 0; skipped < steps.size(); ++skipped)
        if (auto found = follow(folder, std::span(steps).subspan(skipped))) return *found;
    if (auto found = follow(folder, std::vector<fs::path>{"textures", written.filename()})) return *found;
    const bool on_a_drive = text.find(":/") == 1;
    return (folder / (on_a_drive ? written.filename() : written)).lexically_normal();
}

bool file_exists(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

} // namespace raystack
