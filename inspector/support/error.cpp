#include "support/error.h"

#include <fmt/core.h>

namespace raystack {
namespace {

std::string located(const std::string& cause, const std::filesystem::path& file, std::optional<int> line) {
    if (file.empty()) return cause;
    if (!line) return fmt::format("{}: {}", file.string(), cause);
    return fmt::format("{}:{}: {}", file.string(), *line, cause);
}

} // namespace

Error::Error(const std::string& cause, const std::filesystem::path& file, std::optional<int> line)
    : std::runtime_error(located(cause, file, line)), cause_(cause), file_(file), line_(line) {}

} // namespace raystack
