#include "remote/link.h"

#include "protocol/framing.h"
#include "protocol/squeeze.h"
#include "support/error.h"
#include "support/stopwatch.h"

#include <fmt/core.h>

#include <fcntl.h>

namespace raystack::remote {
namespace {

constexpr std::size_t piece_size = 16 << 10;

} // namespace

Link::Link(int input, int output, Seconds patience) : pipe_(input, output) {
    fcntl(output, F_SETFL, fcntl(output, F_GETFL) | O_NONBLOCK);
    pipe_.send(protocol::Receipt{}); // so that the other end learns this one's version, whatever follows
    listener_ = std::jthread([this, patience](const std::stop_token& stop) { listen(stop, patience); });
}

Link::~Link() {
    pipe_.hang_up();
}

std::string Link::pack(const protocol::Message& message, std::size_t record_size) {
    return protocol::squeeze(protocol::encode(message), record_size);
}

void Link::post(std::string packed, Lane lane, std::optional<std::uint64_t> key) {
    const std::scoped_lock lock(mutex_);
    std::deque<Outgoing>& queue = lanes_.at(static_cast<std::size_t>(lane));
    const auto older = std::ranges::find_if(
        queue, [&](const Outgoing& queued) { return key && queued.key == key && queued.sent == 0; });
    (older != queue.end() ? *older : queue.emplace_back()) = {std::move(packed), key};
    send_pieces();
}

void Link::abandon(Lane lane) {
    const std::scoped_lock lock(mutex_);
    lanes_.at(static_cast<std::size_t>(lane)).clear();
}

bool Link::is_idle(Lane lane) {
    const std::scoped_lock lock(mutex_);
    return lanes_.at(static_cast<std::size_t>(lane)).empty();
}

double Link::round_trip() {
    const std::scoped_lock lock(mutex_);
    return window_.round_trip();
}

void Link::flush() {
    std::unique_lock lock(mutex_);
    drained_.wait(lock, [this] { return ended_ || window_.empty(); });
}

std::optional<Messages> Link::receive(std::optional<Seconds> patience) {
    const std::optional<std::deque<std::string>> arrived = arrived_.take(patience);
    if (!arrived) return {};
    Messages messages;
    for (const std::string& packed : *arrived) {
        protocol::Decoder decoder;
        decoder.feed(protocol::unsqueeze(packed));
        std::optional<protocol::Message> message = decoder.next();
        if (!message) throw DeviceError("a message is damaged: it is cut short");
        messages.push_back(std::move(*message));
    }
    return messages;
}

void Link::send_pieces() {
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        std::deque<Outgoing>& queue = lanes_.at(lane);
        while (!queue.empty() && window_.has_room()) {
            auto& [bytes, key, sent] = queue.front();
            protocol::Piece piece{static_cast<int>(lane), sent == 0, bytes.size() - sent <= piece_size,
                                  bytes.substr(sent, piece_size)};
            sent += piece.bytes.size();
            window_.sent(piece.bytes.size(), SendWindow::Clock::now());
            if (piece.last) queue.pop_front();
            pipe_.send(std::move(piece));
        }
    }
}

void Link::listen(const std::stop_token& stop, Seconds patience) {
    try {
        Stopwatch since_heard, since_spoke;
        while (!stop.stop_requested()) {
            const std::optional<Messages> messages = pipe_.receive(Seconds(0.05));
            if (!messages) break;
            int pieces = 0;
            for (const protocol::Message& message : *messages) {
                const auto* piece = std::get_if<protocol::Piece>(&message);
                const auto* receipt = std::get_if<protocol::Receipt>(&message);
                if (piece == nullptr && receipt == nullptr)
                    throw DeviceError("the other process does not speak the protocol of a remote link");
                piece != nullptr ? take(*piece) : take(*receipt);
                pieces += piece != nullptr ? 1 : 0;
                since_heard = {};
            }
            if (pieces > 0 || since_spoke.seconds() > patience.count() / 8) {
                pipe_.send(protocol::Receipt{pieces});
                since_spoke = {};
            }
            if (since_heard.seconds() > patience.count())
                throw LinkDown(fmt::format("nothing has come for {:g} s", patience.count()));
        }
        arrived_.close();
    } catch (const std::exception&) {
        arrived_.close(std::current_exception());
    }
    const std::scoped_lock lock(mutex_);
    ended_ = true;
    drained_.notify_all();
}

void Link::take(const protocol::Piece& piece) {
    if (piece.lane < 0 || piece.lane >= std::ssize(arriving_))
        throw DeviceError("a message is damaged: it names an unknown lane");
    std::string& so_far = arriving_.at(piece.lane);
    if (piece.first) so_far.clear();
    so_far += piece.bytes;
    if (piece.last) arrived_.put(std::exchange(so_far, {}));
}

void Link::take(const protocol::Receipt& receipt) {
    const std::scoped_lock lock(mutex_);
    for (int piece = 0; piece < receipt.pieces && !window_.empty(); ++piece)
        window_.received(SendWindow::Clock::now());
    send_pieces();
    drained_.notify_all();
}

} // namespace raystack::remote
