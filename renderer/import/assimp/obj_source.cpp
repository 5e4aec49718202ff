#include "import/assimp/source.h"

#include "import/assimp/obj_geometry.h"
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

/// The "#" in Visual C's "-1.#IND" starts no comment.
std::string_view without_comment(std::string_view values) {
    std::size_t start = values.find('#');
    while (start != std::string_view::npos && start > 0 && values[start - 1] == '.')
        start = values.find('#', start + 1);
    return trimmed(values.substr(0, start));
}

class ObjRewriter {
public:
    ObjRewriter(std::string_view text, ModelBuilder& builder) : builder_(builder), geometry_(text, builder) {}

    Source rewrite(std::string_view text) && {
        out_.reserve(text.size() + 64);
        out_ = "usemtl 0\n"; // or else the faces before the first usemtl would take that material
        unended_ = trimmed(text.substr(text.find_last_of("\r\n") + 1));
        if (unended_.find('#') != std::string_view::npos) unended_ = {};
        std::string joined;
        while (!text.empty()) {
            std::string_view line = take_line(text);
            ++line_;
            at_end_ = text.empty();
            if (at_end_ && !unended_.empty()) check_unended(unended_);
            if (line.ends_with('\\') && !line.starts_with('#') && !at_end_) {
                joined.append(line.substr(0, line.size() - 1)).append(" ");
                continue;
            }
            if (!joined.empty()) line = joined.append(line);
            statement(line);
            joined.clear();
        }
        if (!geometry_.has_vertices())
            throw InputError("there are no vertices in it: it is not an OBJ model");
        Source source{.format = AssimpFormat::Obj, .obj_materials = used_materials()};
        if (has_faces_) source.bytes = geometry_.vertex_data().append(out_);
        if (!has_faces_ && !has_lines_) builder_.leave_out("points");
        return source;
    }

private:
    void statement(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            geometry_.add_vertex_data(keyword, without_comment(rest), line_);
        } else if (keyword == "f" || keyword == "fo") {
            face(without_comment(rest));
        } else if (keyword == "l" || keyword == "p") {
            has_lines_ |= keyword == "l";
            builder_.leave_out(keyword == "l" ? "lines" : "points");
        } else if (keyword == "s") {
            is_smooth_ = rest != "off" && rest != "0";
        } else if (keyword == "o" || keyword == "g") {
            emit(keyword, rest);
        } else if (keyword == "usemtl") {
            const auto known = std::ranges::find(names_, rest);
            emit(keyword, std::to_string(known - names_.begin()));
            if (known == names_.end()) names_.emplace_back(rest);
        } else if (keyword == "mtllib") {
            for (const fs::path& library : libraries_in(rest, builder_.file())) read_library(library);
        } else if (keyword == "cstype" || keyword == "curv" || keyword == "surf") {
            builder_.leave_out("curves and free-form surfaces");
        }
    }

    void face(std::string_view corners) {
        std::string_view rest = corners;
        take_word(rest);
        take_word(rest);
        if (rest.empty() && at_end_) throw InputError(R"("f" needs at least three values)", {}, line_);
        if (rest.empty()) return builder_.leave_out("faces with fewer than three corners");
        has_faces_ = true;
        if (geometry_.write_face(corners, line_, out_) || !is_smooth_) return;
        builder_.leave_out("smoothing groups (faces without normals are flat)");
        is_smooth_ = false;
    }

    /// The last line has no line end. Some whole files lack it, so only what cannot be whole is refused.
    void check_unended(std::string_view rest) {
        const std::string_view keyword = take_word(rest);
        if ((keyword.starts_with('v') && !has_faces_) || (keyword == "f" && ends_within_a_corner(rest)))
            throw InputError("the file is truncated: it ends in the middle of a line", {}, line_);
        builder_.warn(fmt::format("the file may be truncated: its last line, {}, has no line end", line_));
    }

    void emit(std::string_view keyword, std::string_view rest) {
        out_.append(keyword).append(" ").append(rest).append(rest.ends_with('\\') ? " \n" : "\n");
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
    ObjGeometry geometry_;
    std::string out_;
    std::string_view unended_;
    int line_ = 0;
    bool at_end_ = false;
    bool has_faces_ = false;
    bool has_lines_ = false;
    bool is_smooth_ = false;
    std::vector<std::string> names_{""};
    std::set<fs::path> libraries_;
    MtlLibrary library_;
    bool lacks_library_ = false;
};

} // namespace

Source prepare_obj(std::string bytes, ModelBuilder& builder) {
    const std::string text = to_utf8(std::move(bytes));
    return ObjRewriter(text, builder).rewrite(text);
}

} // namespace raystack::assimp
