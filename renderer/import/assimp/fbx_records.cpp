#include "import/assimp/fbx_records.h"

#include "import/text.h"
#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack::assimp {
namespace {

using RecordVisitor = std::function<void(const FbxRecord&)>;

constexpr std::size_t values_kept = 5;

class BinaryRecords {
public:
    explicit BinaryRecords(std::string_view bytes) : bytes_(bytes) {}

    void visit_all(const RecordVisitor& visit) {
        if (take_bytes(23).substr(20) != std::string_view("\0\x1a\0", 3))
            throw InputError("the binary FBX header is damaged, as by saving the file as text");
        const bool wide = take<std::uint32_t>() >= 7500;
        const auto take_size = [&] { return wide ? take<std::uint64_t>() : take<std::uint32_t>(); };
        std::vector<std::uint64_t> ends; // of the records that are open
        while (at_ < bytes_.size()) {
            while (!ends.empty() && at_ >= ends.back()) ends.pop_back();
            const std::uint64_t end = take_size();
            if (end == 0 && ends.empty()) return;
            const std::uint64_t count = take_size();
            const std::uint64_t length = take_size();
            FbxRecord record{ends.size(), take_bytes(take<std::uint8_t>())};
            if (end == 0) continue;

            const std::size_t start = at_;
            while (record.values.size() < std::min<std::uint64_t>(count, values_kept))
                record.values.push_back(take_value());
            at_ = start;
            take_bytes(length);
            if (end < at_ || end > bytes_.size()) fail();
            visit(record);
            ends.push_back(end);
            limits::require(ends.size(), limits::record_depth, "levels of FBX records");
        }
    }

private:
    [[noreturn]] void fail() const {
        throw InputError(fmt::format("the FBX file is truncated, or damaged at byte {}", at_));
    }

    std::string_view take_bytes(std::uint64_t count) {
        if (count > bytes_.size() - at_) fail();
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }

    template <class Number>
    Number take() {
        Number number{};
        take_bytes(sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
        return number;
    }

    void skip_array(std::uint64_t element_size) {
        constexpr std::uint64_t densest = 1032; // deflate's
        const std::uint64_t count = take<std::uint32_t>();
        take<std::uint32_t>();
        const std::size_t stored = take_bytes(take<std::uint32_t>()).size();
        if (count * element_size > stored * densest)
            throw InputError(
                fmt::format("an FBX array before byte {} claims {} values in {} bytes", at_, count, stored));
    }

    std::string take_value() {
        constexpr std::size_t longest = 256;
        switch (take<char>()) {
        case 'C': return std::to_string(take<std::uint8_t>());
        case 'Y': return std::to_string(take<std::int16_t>());
        case 'I': return std::to_string(take<std::int32_t>());
        case 'L': return std::to_string(take<std::int64_t>());
        case 'F': return fmt::format("{}", take<float>());
        case 'D': return fmt::format("{}", take<double>());
        case 'S':
        case 'R': return std::string(take_bytes(take<std::uint32_t>()).substr(0, longest));
        case 'b':
        case 'c': skip_array(1); return {};
        case 'i':
        case 'f': skip_array(4); return {};
        case 'l':
        case 'd': skip_array(8); return {};
        default: fail();
        }
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
};

/// A mark of punctuation, a string with its quotes, or a word. Empty at the end.
std::string_view take_token(std::string_view& text) {
    constexpr std::string_view marks = "{}:,;\"";
    for (text = trimmed(text); text.starts_with(';'); text = trimmed(text)) take_line(text);
    std::size_t size = 0;
    while (size < text.size() && static_cast<unsigned char>(text[size]) > ' ' &&
           marks.find(text[size]) == marks.npos)
        ++size;
    if (size == 0) size = text.starts_with('"') ? std::min(text.find('"', 1), text.size()) + 1 : 1;
    const std::string_view token = text.substr(0, size);
    text.remove_prefix(token.size());
    return token;
}

void visit_text_records(std::string_view text, const RecordVisitor& visit) {
    FbxRecord record;
    std::size_t depth = 0;
    for (std::string_view token = take_token(text), next; !token.empty(); token = next) {
        next = take_token(text);
        if (next == ":") {
            if (!record.name.empty()) visit(record);
            record = {depth, token};
        } else if (token == "{") {
            limits::require(++depth, limits::record_depth, "levels of FBX records");
        } else if (token == "}") {
            depth -= depth > 0 ? 1 : 0;
        } else if (token != ":" && token != "," && record.values.size() < values_kept) {
            record.values.emplace_back(token.starts_with('"') ? token.substr(1, token.size() - 2) : token);
        }
    }
    if (depth > 0) throw InputError("the FBX file is truncated: a record is not closed");
    if (!record.name.empty()) visit(record);
}

} // namespace

bool is_binary_fbx(std::string_view bytes) {
    return bytes.starts_with("Kaydara FBX Binary");
}

void visit_fbx_records(std::string_view bytes, const RecordVisitor& visit) {
    if (is_binary_fbx(bytes))
        BinaryRecords(bytes).visit_all(visit);
    else
        visit_text_records(bytes, visit);
}

} // namespace raystack::assimp
