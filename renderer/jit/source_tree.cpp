#include "jit/source_tree.h"

#include "format/kernel_sources.h"
#include "support/error.h"

#include <fmt/core.h>

#include <fstream>

namespace raystack {
namespace {

std::string string_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char letter : text) {
        if (letter == '"' || letter == '\\') literal += '\\';
        literal += letter < ' ' ? '?' : static_cast<char>(letter);
    }
    return literal + '"';
}

/// Not `write_file`, which would wait for the disk for each.
void put_source(const std::filesystem::path& place, std::string_view name, std::string_view text) {
    std::error_code ignored;
    std::filesystem::create_directories(place.parent_path(), ignored);
    std::ofstream file(place, std::ios::binary);
    file << "#line 1 " << string_literal(name) << '\n' << text << '\n';
    file.close();
    if (!file) throw DeviceError("cannot write this copy of a kernel's source; is the disk full?", place);
}

} // namespace

SourceTree::SourceTree(const Recipe& recipe, const std::filesystem::path& parent) {
    std::string name = parent / "building-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
        throw DeviceError(fmt::format("cannot compile in this folder: {}; name another in RAYSTACK_CACHE",
                                      std::generic_category().message(errno)),
                          parent);
    folder_ = name;
    try {
        fill(recipe);
    } catch (...) {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
        throw;
    }
}

SourceTree::~SourceTree() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

void SourceTree::fill(const Recipe& recipe) {
    const std::filesystem::path own = folder_ / "own";
    for (const auto& [file, text] : own_sources()) put_source(own / file, file, text);
    flags_ = {"-DRAYSTACK_KERNEL", fmt::format("-DRAYSTACK_EXTRAS={}", recipe.extras)};
    if (recipe.dormant) flags_.emplace_back("-DRAYSTACK_DORMANT");
    for (const char* headers : {"inspector/include", "renderer/include", "renderer"})
        flags_.push_back("-I" + (own / headers).string());

    std::filesystem::path integrator = own / recipe.file();
    if (recipe.sources) {
        const auto copy_of = [&](const std::filesystem::path& file) {
            return folder_ / "user" / file.relative_path();
        };
        for (const auto& [file, text] : recipe.sources->data.files) put_source(copy_of(file), file, text);
        // Under a second name, since an #include cannot spell every path.
        integrator = copy_of(recipe.file()).replace_filename("raystack-integrator.cu");
        put_source(integrator, recipe.file(), recipe.sources->data.files.front().text);
    }
    flags_.push_back("-I" + integrator.parent_path().string());
    put_source(unit(), "renderer/jit/unit",
               fmt::format("#include <jit/unit/before.h>\n#include <{}>\n#include <jit/unit/after.h>",
                           integrator.filename().string()));
}

} // namespace raystack
