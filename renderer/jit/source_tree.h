#pragma once

#include "jit/recipe.h"

namespace raystack {

/// A temporary folder with all that a compiler will read. So it reads just what the cache's key was made
/// from, whatever is saved meanwhile, and a kernel from a capture or another machine compiles as a local one
/// does. Each file still goes by its own name in messages and captures.
class SourceTree {
public:
    SourceTree(const Recipe& recipe, const std::filesystem::path& parent);
    SourceTree(const SourceTree&) = delete;
    SourceTree& operator=(const SourceTree&) = delete;
    ~SourceTree();

    const std::filesystem::path& folder() const { return folder_; }
    /// The file to compile.
    std::filesystem::path unit() const { return folder_ / "unit.cu"; }
    /// The -I and -D flags that it needs.
    const std::vector<std::string>& flags() const { return flags_; }

private:
    void fill(const Recipe& recipe);

    std::filesystem::path folder_;
    std::vector<std::string> flags_;
};

} // namespace raystack
