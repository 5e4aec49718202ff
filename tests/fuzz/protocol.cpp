// The worker's protocol. Layers: F, a stream of frames; M, a message's header, a line end and its blob; P, a
// scene's patches, one a line; Q and R, a link's request and response; Z, what a link has compressed.
#include "fuzz/targets.h"

#include "format/scene_file.h"
#include "protocol/framing.h"
#include "protocol/packing.h"
#include "protocol/scene_transfer.h"
#include "protocol/squeeze.h"
#include "remote/call_fields.h"
#include "support/error.h"

#include <utility>

namespace raystack::fuzz {
namespace {

using namespace protocol;

const Scene& scene_with_assets() {
    static const Scene scene{
        .textures = {{.id = "t", .asset = share(TextureData{1, 1, TexelFormat::Byte, false, {1, 2, 3, 4}})}},
        .meshes = {{.id = "m", .asset = share(MeshData{.positions = {{1, 2, 3}}, .triangles = {{0, 0, 0}}})}},
        .nodes = {{.id = "n", .mesh = "m"}},
        .kernel = {.file = "/a.cu", .asset = share(SourceData{{{"/a.cu", "code"}}})}};
    return scene;
}

void deliver(const Message& message, SceneReceiver& receiver) {
    if (const auto* asset = std::get_if<Asset>(&message)) receiver.add(*asset);
    if (const auto* change = std::get_if<SceneChange>(&message)) receiver.apply(*change);
}

void read_stream(std::string_view bytes, SceneReceiver& receiver) {
    Decoder decoder;
    for (std::size_t piece = 1; !bytes.empty(); piece *= 3) {
        decoder.feed(bytes.substr(0, piece));
        bytes.remove_prefix(std::min(piece, bytes.size()));
        while (const std::optional<Message> message = decoder.next()) deliver(*message, receiver);
    }
}

void read_message(std::string_view bytes, SceneReceiver& receiver) {
    const std::string_view header = take_until(bytes, '\n');
    const Message message = unpack(header, bytes);
    const std::string frame = encode(message);
    Decoder decoder;
    decoder.feed(frame);
    insist(encode(decoder.next().value()) == frame, "a message changed on its way");
    deliver(message, receiver);
}

void read_patches(std::string_view lines, SceneReceiver& receiver) {
    static const std::vector<Message> start = SceneSender().update(scene_with_assets(), 1);
    for (const Message& message : start) deliver(message, receiver);
    for (Revision revision = 2; !lines.empty(); ++revision)
        receiver.apply({revision, std::string(take_until(lines, '\n'))});
}

bool run_protocol(std::string_view input) try {
    if (input.empty()) return false;
    SceneReceiver receiver;
    const std::string_view rest = input.substr(1);
    switch (input[0]) {
    case 'M': read_message(rest, receiver); break;
    case 'P': read_patches(rest, receiver); break;
    case 'Q': from_bytes<remote::Request>(rest); break;
    case 'R': from_bytes<remote::Response>(rest); break;
    case 'Z': read_stream(unsqueeze(rest), receiver); break;
    default: read_stream(rest, receiver);
    }
    return true;
} catch (const DeviceError&) {
    return false;
}

/// One of each kind, with nothing in it.
template <class... Kinds>
std::vector<std::variant<Kinds...>> blanks(const std::variant<Kinds...>& /*any*/) {
    return {Kinds{}...};
}

std::vector<Message> seed_messages() {
    std::vector<Message> messages = blanks(Message{});
    std::erase_if(messages, [](const Message& message) { // these cannot be blank
        return std::holds_alternative<Asset>(message) || std::holds_alternative<SceneChange>(message) ||
               std::holds_alternative<Sighted>(message);
    });
    for (const auto& question : blanks(Inquire::Question{}))
        messages.emplace_back(Inquire{.question = question});
    for (const auto& answer : blanks(Answered::Answer{})) messages.emplace_back(Answered{.answer = answer});
    messages.emplace_back(Answered{.answer = std::vector<Finding>(1)});
    messages.emplace_back(Answered{.answer = std::vector<Outlier>(1)});
    messages.emplace_back(Frame{.image = std::make_shared<const Image>(Image{1, 1, {{1, 2, 3}}})});
    messages.emplace_back(Sighted{.sight = std::make_shared<const Sight>(Sight{{}, 1, 1, {0}, {1}, {7}})});
    messages.emplace_back(Look{.viewpoint = Viewpoint{}});
    messages.emplace_back(Built{.report = {.diagnostics = {{}}, .parameters = {{}}}});
    return messages;
}

Seeds protocol_seeds(const std::filesystem::path& checkout) {
    std::vector<Message> messages = seed_messages();
    std::string stream = "F", patches = "P";
    SceneSender sender;
    for (const Message& message : sender.update(scene_with_assets(), 1)) {
        stream += encode(message);
        if (std::holds_alternative<Asset>(message)) messages.push_back(message);
    }
    for (Revision revision = 2;
         const char* file : {"tests/renderer/format/fixtures/version-1.rscene", "scenes/box.rscene"})
        patches +=
            std::get<SceneChange>(sender.update(read_scene_file(checkout / file), revision++).back()).patch +
            '\n';

    Seeds seeds{stream, patches, 'Z' + squeeze(stream.substr(1), 12)};
    for (const remote::Request& request : blanks(remote::Request{})) seeds.push_back('Q' + to_bytes(request));
    for (const remote::Response& response : blanks(remote::Response{}))
        seeds.push_back('R' + to_bytes(response));
    for (const Message& message : messages) {
        const Packed packed = pack(message);
        std::string& seed = seeds.emplace_back("M" + packed.header + '\n');
        for (const std::string_view piece : packed.blob) seed += piece;
    }
    return seeds;
}

} // namespace

const Target protocol_target{"protocol", run_protocol, protocol_seeds};

} // namespace raystack::fuzz
