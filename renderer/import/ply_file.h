// PLY's container: a header that declares tables, and their rows as text or binary.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raystack::ply {

enum class Scalar { Char, UChar, Short, UShort, Int, UInt, Float, Double };

struct Property {
    std::string name; ///< in lower case
    Scalar type = Scalar::Float;
    std::optional<Scalar> length_type; ///< of a list
};

struct Element {
    std::string name; ///< in lower case
    std::size_t count = 0;
    std::vector<Property> properties;

    /// The place of the first of these names that it has.
    std::optional<std::size_t> find(std::initializer_list<std::string_view> names) const;
};

/// The values of each property. Only a list has other than one.
using Row = std::vector<std::vector<double>>;

/// Everything throws InputError for a damaged file.
class File {
public:
    explicit File(std::string bytes);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    const std::vector<Element>& elements() const { return elements_; }
    const std::vector<std::string>& texture_files() const { return texture_files_; }

    /// Rows must be read in the file's order. The result is valid until the next call.
    const Row& read_row(const Element& element, std::size_t index);

private:
    void read_header();
    std::optional<double> take_binary(Scalar type);
    std::optional<double> take_text(std::string_view& line) const;

    std::string bytes_;
    std::string_view rest_;
    std::string encoding_;
    int line_ = 0;
    std::vector<Element> elements_;
    std::vector<std::string> texture_files_;
    Row row_;
};

} // namespace raystack::ply
