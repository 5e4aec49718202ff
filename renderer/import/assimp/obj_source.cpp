#include "import/assimp/source.h"

#include "import/file_search.h"
#include "import/model_builder.h"
#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::assimp {
namespace {

namespace fs = std::filesystem;

/// The format separates libraries by spaces, but exporters write one name with spaces in it.
std::vector<fs::path> libraries_in(std::string_view names, const fs::path& model) {
    const fs::path whole = find_file(model.parent_path(), names);
    if (file_exists(whole)) return {whole};
    std::vector<fs::path> several;
    while (!names.empty()) several.push_back(find_file(model.parent_path(), take_word(names)));
    return std::ranges::any_of(several, file_exists) ? several : std::vector{whole};
}

/// All of a face's corners have one form: "1", "1/2", "1//3" or "1/2/3".
bool ends_within_a_corner(std::string_view corners) {
    const std::string_view first = take_word(corners);
    std::string_view last = first;
    while (!corners.empty()) last = take_word(corners);
    return std::ranges::count(last, '/') < std::ranges::count(first, '/') || last.ends_with('-') ||
           (last.ends_with('/') && !first.ends_with('/'));
}

class ObjRewriter {
public:
    explicit ObjRewriter(ModelBuilder& builder) : builder_(builder) {}

    Source rewrite(std::string_view text) && {
        out_.reserve(text.size() + 64);
        out_ = "usemtl 0\n"; // or else the faces before the first usemtl would take that material
        const std::string_view unended = trimmed(text.substr(text.find_last_of("\r\n") + 1));
        std::string joined;
        while (!text.empty()) {
            std::string_view line = take_line(text);
            ++line_;
            at_end_ = text.empty();
            if (line.ends_with('\\') && !line.starts_with('#')) {
                joined.append(line.substr(0, line.size() - 1)).append(" ");
                continue;
            }
            if (!joined.empty()) line = joined.append(line);
            statement(line);
            joined.clear();
        }
        if (!has_vertices_) throw InputError("there are no vertices in it: it is not an OBJ model");
        if (!unended.empty() && unended.find('#') == std::string_view::npos) check_unended(unended);
        return {.format = AssimpFormat::Obj, .bytes = std::move(out_), .obj_materials = used_materials()};
    }

private:
    void statement(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if (keyword == "v" || keyword == "vn" || keyword == "vt" || keyword == "f") {
            has_vertices_ |= keyword == "v";
            has_faces_ |= keyword == "f";
            geometry(keyword, trimmed(rest.substr(0, rest.find('#'))));
        } else if (keyword == "o" || keyword == "g" || keyword == "l" || keyword == "p") {
            emit(keyword, rest);
        } else if (keyword == "usemtl") {
            const auto known = std::ranges::find(names_, rest);
            emit(keyword, std::to_string(known - names_.begin()));
            if (known == names_.end()) names_.emplace_back(rest);
        } else if (keyword == "mtllib") {
            for (const fs::path& library : libraries_in(rest, builder_.file())) read_library(library);
        } else if (keyword == "cstype") {
            builder_.leave_out("curves and free-form surfaces");
        }
    }

    /// Assimp skips a short vertex, and so shifts every index after it.
    void geometry(std::string_view keyword, std::string_view values) {
        std::string_view rest = values;
        take_word(rest);
        if (keyword == "vt") return emit(keyword, rest.empty() ? std::string(values) + " 0" : values);
        take_word(rest);
        if (rest.empty() && keyword == "f" && !at_end_)
            return builder_.leave_out("faces with fewer than three corners");
        if (rest.empty())
            throw InputError(fmt::format(R"("{}" needs at least three values)", keyword), {}, line_);
        emit(keyword, values);
    }

    /// The last line has no line end. Some whole files lack it, so only what cannot be whole is refused.
    void check_unended(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if ((keyword.starts_with('v') && !has_faces_) || (keyword == "f" && ends_within_a_corner(rest)))
            throw InputError("the file is truncated: it ends in the middle of a line", {}, line_);
        builder_.warn(fmt::format("the file may be truncated: its last line, {}, has no line end", line_));
    }

    void emit(std::string_view keyword, std::string_view rest) {
        out_.append(keyword).append(" ").append(rest).append("\n");
    }

    void read_library(const fs::path& path) try {
        if (libraries_.insert(path).second) read_mtl(path, library_, builder_);
    } catch (const InputError& error) {
        builder_.warn(fmt::format("a material library is left out: {}", error.what()));
        lacks_library_ = true;
    }

    std::vector<std::optional<MtlMaterial>> used_materials() {
        builder_.inventory().materials = library_.materials.size();
        builder_.inventory().textures = library_.images.size();
        std::vector<std::optional<MtlMaterial>> used(names_.size());
        for (std::size_t i = 1; i < names_.size(); ++i) {
            if (const auto found = library_.materials.find(names_[i]); found != library_.materials.end())
                used[i] = found->second;
            else if (!lacks_library_)
                builder_.warn(fmt::format(R"(the material "{}" is in no material library)", names_[i]));
        }
        return used;
    }

    ModelBuilder& builder_;
    std::string out_;
    int line_ = 0;
    bool at_end_ = false;
    bool has_vertices_ = false;
    bool has_faces_ = false;
    std::vector<std::string> names_{""};
    std::set<fs::path> libraries_;
    MtlLibrary library_;
    bool lacks_library_ = false;
};

} // namespace

Source prepare_obj(std::string bytes, ModelBuilder& builder) {
    return ObjRewriter(builder).rewrite(to_utf8(std::move(bytes)));
}

} // namespace raystack::assimp
