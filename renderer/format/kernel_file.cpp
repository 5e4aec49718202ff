#include "format/kernel_file.h"

#include "format/kernel_sources.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <sstream>

namespace raystack {
namespace {

constexpr std::size_t most_source_files = 1000;
constexpr std::uintmax_t largest_source_file = 64 << 20;

std::string read_source(const std::filesystem::path& file) {
    std::error_code error;
    if (std::filesystem::exists(file, error) && !std::filesystem::is_regular_file(file, error))
        throw InputError("a kernel must be an ordinary file", file);
    if (std::filesystem::file_size(file, error) > largest_source_file && !error)
        throw InputError(fmt::format("a kernel's source is at most {} MiB", largest_source_file >> 20), file);
    std::string text = read_file(file);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw InputError("this file is UTF-16; save it as UTF-8", file);
    if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
    return text;
}

/// For each #include line, the places where a compiler would look, in order.
std::vector<std::vector<std::filesystem::path>>
includes_of(const SourceFile& source, const std::vector<std::filesystem::path>& folders) {
    static const std::regex directive(R"(^\s*#\s*include\s*(["<])([^">]+)[">])");
    constexpr std::size_t longest_directive = 1000;
    std::vector<std::vector<std::filesystem::path>> includes;
    std::istringstream lines(source.text);
    for (std::string line; std::getline(lines, line);) {
        line.resize(std::min(line.size(), longest_directive));
        std::smatch match;
        if (line.find('#') == std::string::npos || !std::regex_search(line, match, directive) ||
            match.str(2).starts_with("raystack/"))
            continue;
        std::vector<std::filesystem::path>& places = includes.emplace_back();
        if (match[1] == "\"")
            places.push_back(std::filesystem::path(source.path).parent_path() / match.str(2));
        for (const std::filesystem::path& folder : folders) places.push_back(folder / match.str(2));
    }
    return includes;
}

} // namespace

KernelFiles read_kernel_files(const std::filesystem::path& file,
                              const std::vector<std::filesystem::path>& folders) {
    const std::filesystem::path main = std::filesystem::absolute(file).lexically_normal();
    SourceData data{{{main, read_source(file)}}};
    std::vector<std::filesystem::path> absent, searched{main.parent_path()};
    for (const std::filesystem::path& folder : folders) searched.push_back(std::filesystem::absolute(folder));
    for (std::size_t next = 0; next < data.files.size(); ++next) {
        for (const auto& places : includes_of(data.files[next], searched)) {
            const auto found = std::ranges::find_if(places, [](const std::filesystem::path& place) {
                std::error_code ignored;
                return std::filesystem::is_regular_file(place, ignored);
            });
            const std::string path = (found != places.end() ? *found : places.front()).lexically_normal();
            if (found == places.end())
                absent.emplace_back(path);
            else if (std::ranges::count(data.files, path, &SourceFile::path) == 0)
                data.files.push_back({path, read_source(*found)});
        }
        if (data.files.size() > most_source_files)
            throw InputError(fmt::format("a kernel includes at most {} files", most_source_files), file);
    }
    return {share(std::move(data)), std::move(absent)};
}

std::string_view kernel_template(std::string_view name) {
    return own_source(fmt::format("renderer/integrators/{}.cu", name)).text;
}

} // namespace raystack
