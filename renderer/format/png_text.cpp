#include "format/png_text.h"

#include "support/error.h"

#include <png.h>

#include <algorithm>
#include <span>

namespace raystack {
namespace {

constexpr std::size_t largest_chunk = std::size_t{1} << 29; // bytes, decompressed

[[noreturn]] void refuse(const char* cause) {
    throw InputError(std::string("the PNG is damaged: ") + cause);
}

class PngReader {
public:
    explicit PngReader(std::string_view bytes) : unread_(bytes) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// They live as long as this object.
    std::span<const png_text> read_texts() {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_set_chunk_malloc_max(png_, largest_chunk);
        png_read_info(png_, info_);
        skip_pixels();
        png_read_end(png_, info_);
        png_text* texts = nullptr;
        const auto count = static_cast<std::size_t>(png_get_text(png_, info_, &texts, nullptr));
        return {texts, count};
    }

    /// libpng only warns of a text that it cannot decompress.
    const std::string& text_warning() const { return text_warning_; }

private:
    static void on_read(png_struct* png, png_byte* out, std::size_t count) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (count > unread.size()) refuse("it ends too soon");
        std::copy_n(unread.begin(), count, out);
        unread.remove_prefix(count);
    }

    static void on_error(png_struct* /*png*/, const char* message) { refuse(message); }

    static void on_warning(png_struct* png, const char* message) {
        const std::string_view text = message;
        if (text.starts_with("zTXt") || text.starts_with("iTXt"))
            static_cast<PngReader*>(png_get_error_ptr(png))->text_warning_ = text;
    }

    void skip_pixels() {
        for (int passes = png_set_interlace_handling(png_); passes > 0; --passes)
            for (png_uint_32 row = 0; row < png_get_image_height(png_, info_); ++row)
                png_read_row(png_, nullptr, nullptr);
    }

    std::string_view unread_;
    std::string text_warning_;
    png_struct* png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    png_info* info_ = png_create_info_struct(png_);
};

} // namespace

std::optional<std::string> find_png_text(std::string_view png, std::string_view keyword) {
    if (!png.starts_with("\x89PNG")) throw InputError("not a PNG");
    PngReader reader(png);
    for (const png_text& text : reader.read_texts())
        if (text.key == keyword) return text.text;
    if (!reader.text_warning().empty()) refuse(reader.text_warning().c_str());
    return std::nullopt;
}

} // namespace raystack
