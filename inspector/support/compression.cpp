#include "support/compression.h"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

namespace raystack {

std::string compress(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc(); // the only way to fail with room to spare
    frame.resize(size);
    return frame;
}

std::optional<std::uint64_t> decompressed_size(std::string_view frame) {
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_UNKNOWN || size == ZSTD_CONTENTSIZE_ERROR) return {};
    return size;
}

std::optional<std::string> decompress(std::string_view frame, std::size_t limit) {
    const std::optional<std::uint64_t> size = decompressed_size(frame);
    if (!size || *size > limit) return {};
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();

    constexpr std::size_t usual_ratio = 32;
    std::string bytes;
    ZSTD_inBuffer in{frame.data(), frame.size(), 0};
    for (std::size_t room = usual_ratio * frame.size();; room *= 4) {
        const std::size_t filled = bytes.size();
        bytes.resize(std::min(room, *size));
        ZSTD_outBuffer out{bytes.data(), bytes.size(), filled};
        const std::size_t left = ZSTD_decompressStream(context.get(), &out, &in);
        if (left == 0 && out.pos == *size && in.pos == in.size) return bytes;
        if (left == 0 || ZSTD_isError(left) != 0 || out.pos < out.size || out.size == *size) return {};
    }
}

} // namespace raystack
