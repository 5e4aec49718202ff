#include "worker/connection.h"

#include "protocol/framing.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace raystack {
namespace {

/// How soon a waiting reader notices that it is no longer wanted.
constexpr int patience_ms = 50;

bool write_fully(int output, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(output, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(written);
    }
    return true;
}

bool replaces(const protocol::Message& newer, const protocol::Message& older) {
    if (newer.index() != older.index()) return false;
    if (const auto* sighted = std::get_if<protocol::Sighted>(&newer))
        return sighted->eye == std::get<protocol::Sighted>(older).eye;
    return std::holds_alternative<protocol::Frame>(newer);
}

} // namespace

Connection::Connection(int input, int output)
    : reader_([this, input](const std::stop_token& stop) { read_all(stop, input); }),
      writer_([this, output](const std::stop_token& stop) { write_all(stop, output); }) {}

std::optional<std::deque<protocol::Message>> Connection::receive(std::optional<Seconds> patience) {
    std::unique_lock lock(mutex_);
    const auto has_news = [&] { return closed_ || !received_.empty(); };
    if (!patience)
        changed_.wait(lock, has_news);
    else if (patience->count() > 0)
        changed_.wait_for(lock, *patience, has_news);
    if (!closed_ || !received_.empty()) return std::exchange(received_, {});
    if (failure_) std::rethrow_exception(failure_);
    return {};
}

void Connection::send(protocol::Message message) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(outgoing_, [&](const protocol::Message& queued) { return replaces(message, queued); });
    outgoing_.push_back(std::move(message));
    changed_.notify_all();
}

void Connection::read_all(const std::stop_token& stop, int input) {
    std::exception_ptr failure;
    try {
        protocol::Decoder decoder;
        std::string chunk(1 << 16, '\0');
        for (pollfd source{input, POLLIN, 0}; !stop.stop_requested();) {
            if (poll(&source, 1, patience_ms) <= 0) continue;
            const ssize_t size = read(input, chunk.data(), chunk.size());
            if (size <= 0) break;
            decoder.feed(std::string_view(chunk).substr(0, size));
            while (std::optional<protocol::Message> message = decoder.next()) {
                const std::scoped_lock lock(mutex_);
                received_.push_back(std::move(*message));
                changed_.notify_all();
            }
        }
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    failure_ = failure;
    closed_ = true;
    changed_.notify_all();
}

void Connection::write_all(const std::stop_token& stop, int output) {
    // A frame crosses a wide pipe in fewer turns. If this is refused, or is no pipe, it is only slower.
    fcntl(output, F_SETPIPE_SZ, 1 << 20);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !outgoing_.empty(); })) {
        const protocol::Message message = std::move(outgoing_.front());
        outgoing_.pop_front();
        lock.unlock();
        const bool delivered = write_fully(output, protocol::encode(message));
        lock.lock();
        if (delivered) continue;
        closed_ = true;
        changed_.notify_all();
        return;
    }
}

} // namespace raystack
