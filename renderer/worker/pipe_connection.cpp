#include "worker/pipe_connection.h"

#include "protocol/framing.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace raystack {
namespace {

/// How soon a waiting thread notices that it is no longer wanted.
constexpr int patience_ms = 50;

bool replaces(const protocol::Message& newer, const protocol::Message& older) {
    if (newer.index() != older.index()) return false;
    if (const auto* sighted = std::get_if<protocol::Sighted>(&newer))
        return sighted->eye == std::get<protocol::Sighted>(older).eye;
    return std::holds_alternative<protocol::Frame>(newer);
}

} // namespace

PipeConnection::PipeConnection(int input, int output)
    : reader_([this, input](const std::stop_token& stop) { read_all(stop, input); }),
      writer_([this, output](const std::stop_token& stop) { write_all(stop, output); }) {}

void PipeConnection::send(protocol::Message message) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(outgoing_, [&](const protocol::Message& queued) { return replaces(message, queued); });
    outgoing_.push_back(std::move(message));
    changed_.notify_all();
}

void PipeConnection::read_all(const std::stop_token& stop, int input) try {
    protocol::Decoder decoder;
    std::string chunk(1 << 16, '\0');
    for (pollfd source{input, POLLIN, 0}; !stop.stop_requested();) {
        if (poll(&source, 1, patience_ms) <= 0) continue;
        const ssize_t size = read(input, chunk.data(), chunk.size());
        if (size <= 0) break;
        decoder.feed(std::string_view(chunk).substr(0, size));
        while (std::optional<protocol::Message> message = decoder.next()) received_.put(std::move(*message));
    }
    received_.close();
} catch (const std::exception&) {
    received_.close(std::current_exception());
}

bool PipeConnection::write_fully(int output, std::string_view bytes) const {
    for (pollfd sink{output, POLLOUT, 0}; !bytes.empty();) {
        const ssize_t written = write(output, bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(written);
        else if (errno == EAGAIN && !hung_up_)
            poll(&sink, 1, patience_ms);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

void PipeConnection::write_all(const std::stop_token& stop, int output) {
    // A frame crosses a wide pipe in fewer turns. If this is refused, or is no pipe, it is only slower.
    fcntl(output, F_SETPIPE_SZ, 1 << 20);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !outgoing_.empty(); })) {
        const protocol::Message message = std::move(outgoing_.front());
        outgoing_.pop_front();
        lock.unlock();
        if (!write_fully(output, protocol::encode(message))) return received_.close();
        lock.lock();
    }
}

} // namespace raystack
