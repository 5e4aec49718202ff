// The fixtures' journals are too large to mutate well, and lack some kinds of chunk.
#include "fuzz/targets.h"

#include <raystack/probe/host/journal.h>

namespace raystack::fuzz {
namespace {

using probe::Chunk;
using probe::ChunkType;
using probe::Record;

enum SiteSlot : U16 { Pdf, Throughput, Object, Floor, Miss };

Record record_of(EventKind kind, U16 site, const probe::Payload& words = {}, U8 count = 0,
                 ScalarType type = ScalarType::Float) {
    return {0, 0, 1, site, kind, type, count, 0, words};
}

std::string sites_chunk() {
    const probe::Site sites[] = {{Pdf, 1, "bsdf.pdf", "a.cu"},
                                 {Throughput, 2, "throughput", "a.cu"},
                                 {Object, 3, "object", "a.cu"},
                                 {Floor, 3, "floor", "a.cu"},
                                 {Miss, 4, "miss", "a.cu"}};
    return Chunk(ChunkType::Sites).add(sites, sizeof sites).bytes();
}

std::string records_chunk(const Record& access, U32 array) {
    using enum EventKind;
    const U32 one = bits_of(1.0F), nan = 0x7fc00000;
    const auto finding = [&](FindingKind kind, U32 name = 0) {
        return record_of(Finding, Pdf, {static_cast<U32>(kind), 3, 2, 2, 1, 0, 0, name});
    };
    const Record records[] = {record_of(EventKind::Pixel, Pdf, {2, 1, 0}),
                              record_of(ScopeBegin, Miss),
                              record_of(Ray, Pdf, {0, 0, 0, 0, 0, one, one, 0}),
                              record_of(Value, Object, {Floor}, 1, ScalarType::Text),
                              record_of(Value, Throughput, {one, one, 0}, 3),
                              record_of(Slots, Pdf, {0, 1, 2, 1}),
                              record_of(SlotValue, Pdf, {probe::unset_word}, 1),
                              record_of(Push, Pdf, {0, 2}),
                              finding(FindingKind::UnsetRead),
                              record_of(Pop, Pdf, {0, 2}),
                              record_of(Ray, Pdf, {0, 0, one, one, 0, 0, nan, 5}),
                              record_of(Value, Pdf, {nan}, 1),
                              finding(FindingKind::Nan),
                              access,
                              finding(FindingKind::Race, array),
                              record_of(More, Pdf, {1, 0, 0, 2, Miss}),
                              record_of(Contribution, Pdf, {one, one, one}),
                              record_of(End, Miss),
                              record_of(ScopeEnd, Miss),
                              record_of(Result, Pdf, {one, one, one})};
    return Chunk(ChunkType::Records).add(records, sizeof records).bytes();
}

} // namespace

std::string small_journal() {
    using enum ChunkType;
    const U32 array = probe::hash_of_name("x");
    const Record access = record_of(EventKind::Access, Pdf, {4, 5, 0, 0, array, 3, 2}, 2, ScalarType::Int);
    const std::array<float, 9> numbers{1, 2, 3, 4, 5, 6, 7, 8, 9};
    return Chunk(Request).text("pixel:2,1;shapes").text("0.1.0").bytes() +
           Chunk(Device).text("cpu").text("emulated").bytes() +
           Chunk(Frame).add(probe::FrameHead{1, 0}).bytes() + Chunk(Name).text("x").bytes() +
           Chunk(Launch)
               .add(probe::LaunchHead{0, {1, 1, 1}, {4, 3, 1}, 9})
               .text("render")
               .text("a.cu")
               .bytes() +
           sites_chunk() + records_chunk(access, array) +
           Chunk(Omitted).add(probe::OmittedEntry{Pdf, FindingKind::Nan, 7}).bytes() +
           Chunk(History).add(probe::HistoryHead{array, 3, 1, 0}).add(access).add(access).bytes() +
           Chunk(LaunchEnd).add(probe::LaunchEndHead{0, 1, 1}).text("").bytes() +
           Chunk(Movement)
               .add(probe::MovementHead{0, 3, 1, 1, 4, 5})
               .text("x")
               .text("reversed order")
               .bytes() +
           Chunk(Output).add(probe::OutputHead{0, 4, 3, 12}).text("x").add(numbers).bytes() +
           Chunk(Image)
               .add(probe::ImageHead{3, 1, 3, 4, 1, 1, 5})
               .text("beauty")
               .text("a.cu")
               .add(numbers)
               .bytes() +
           Chunk(Spheres).add(numbers.data(), 16).bytes() + Chunk(Triangles).add(numbers).bytes() +
           Chunk(Model).text("a.obj").bytes() + Chunk(Warning).text("late").bytes() +
           Chunk(Failure).text("trap").bytes() + Chunk(End).bytes();
}

} // namespace raystack::fuzz
