#include "remote/calls.h"

#include "remote/call_fields.h"

namespace raystack::remote {
namespace {

/// Of what most of it is an array of.
template <class Call>
std::size_t record_size_of(const Call& call) {
    if constexpr (std::is_same_v<Call, RestoreSums> || std::is_same_v<Call, std::vector<FilmPixel>>)
        return sizeof(FilmPixel);
    if constexpr (std::is_same_v<Call, Developed> || std::is_same_v<Call, LoadScene>) return sizeof(Vec3);
    if constexpr (std::is_same_v<Call, Exposed>) return sizeof(probe::Record);
    if constexpr (std::is_same_v<Call, Looked>) return sizeof(SightPixel);
    if constexpr (std::is_same_v<Call, Offer>)
        return call.asset && !std::holds_alternative<SourceAsset>(call.asset->asset) ? sizeof(Vec3) : 1;
    return 1;
}

template <class Calls>
std::string pack_call(const Calls& call) {
    return Link::pack(protocol::Parcel{protocol::to_bytes(call)},
                      std::visit([](const auto& chosen) { return record_size_of(chosen); }, call));
}

template <class Calls>
Calls call_in(const protocol::Message& message) {
    const auto* parcel = std::get_if<protocol::Parcel>(&message);
    if (parcel == nullptr) throw DeviceError("the other process sent a message out of turn");
    return protocol::from_bytes<Calls>(parcel->bytes);
}

} // namespace

void ask(Link& link, const Request& request) {
    link.post(pack_call(request));
}

void respond(Link& link, const Response& response, Lane lane) {
    link.post(pack_call(response), lane);
}

Request request_in(const protocol::Message& message) {
    return call_in<Request>(message);
}

Response response_in(const protocol::Message& message) {
    return call_in<Response>(message);
}

} // namespace raystack::remote
