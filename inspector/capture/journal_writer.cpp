// Adds to a program's journal, and saves it.
#include "capture/journal.h"

#include "capture/published.h"
#include "support/compression.h"

#include <raystack/probe/host/journal.h>

namespace raystack {

using probe::Chunk;
using probe::ChunkType;

std::string encode_journal(const ProgramRun& program) {
    const std::string frame = compress(program.journal);
    return std::string(probe::journal_head, sizeof probe::journal_head) +
           Chunk(ChunkType::Packed).add(frame.data(), frame.size()).bytes();
}

void add_image(Capture& capture, const PublishedImage& image) {
    const probe::ImageHead head = {
        static_cast<U32>(image.width), static_cast<U32>(image.height), 3, 4, 0, 1, image.site.line};
    Chunk chunk(ChunkType::Image);
    chunk.add(head)
        .text(image.name)
        .text(image.site.file)
        .add(image.pixels.data(), image.pixels.size() * sizeof(Float3));
    capture.program->journal += chunk.bytes();
    replace_by_name(capture.program->images,
                    read_image(std::string_view(chunk.bytes()).substr(sizeof(probe::ChunkHead))));
}

void add_failure(Capture& capture, const std::string& cause) {
    if (!capture.program->failure.empty()) return;
    capture.program->failure = cause;
    capture.program->journal += Chunk(ChunkType::Failure).text(cause).bytes();
}

void add_warning(Capture& capture, const std::string& warning) {
    capture.program->warnings.push_back(warning);
    capture.program->journal += Chunk(ChunkType::Warning).text(warning).bytes();
}

} // namespace raystack
