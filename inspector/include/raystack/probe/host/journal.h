// Appends chunks to a program's capture. Standard C++ only, and no threads library, which MinGW may lack.
#pragma once

#include <raystack/probe/ambient.h>
#include <raystack/probe/host/chunks.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <utility>

namespace raystack::probe {

class Chunk {
public:
    explicit Chunk(ChunkType type, U32 table = 0) : type_(type) { add(ChunkHead{type, table, 0}); }

    Chunk& add(const void* bytes, U64 size) {
        bytes_.append(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
        const U64 body = bytes_.size() - sizeof(ChunkHead);
        memcpy(&bytes_[sizeof(ChunkHead) - sizeof body], &body, sizeof body);
        return *this;
    }
    template <class Head>
    Chunk& add(const Head& head) {
        return add(&head, sizeof head);
    }
    Chunk& text(const std::string& words) { return add(words.c_str(), strlen(words.c_str()) + 1); }

    const std::string& bytes() const { return bytes_; }
    ChunkType type() const { return type_; }

private:
    ChunkType type_;
    std::string bytes_;
};

class SpinLock {
public:
    explicit SpinLock(std::atomic<bool>& taken) : taken_(taken) {
        while (taken_.exchange(true, std::memory_order_acquire)) {
        }
    }
    ~SpinLock() { taken_.store(false, std::memory_order_release); }
    SpinLock(const SpinLock&) = delete;
    SpinLock& operator=(const SpinLock&) = delete;

private:
    std::atomic<bool>& taken_;
};

/// The user asked for a capture that cannot be made, and running on would hide that.
[[noreturn]] inline void give_up(const std::string& cause, int exit_code) {
    std::fprintf(stderr, "raystack: %s\n", cause.c_str());
    std::fflush(nullptr);
    std::_Exit(exit_code);
}

/// Zeroed, and kept until the program ends.
template <class T>
T* allocate_on_host(U64 count) {
    void* memory = std::calloc(static_cast<std::size_t>(count), sizeof(T));
    if (memory == nullptr) give_up("out of memory for the probe's buffers", 3);
    return static_cast<T*>(memory);
}

/// Each chunk reaches the operating system at once, so the file outlives a crash or a kill.
class Journal {
public:
    /// `in_parts` allows `hand_over`.
    explicit Journal(std::string path, bool in_parts = false) : path_(std::move(path)), in_parts_(in_parts) {
        open();
    }

    void write(const Chunk& chunk) {
        const SpinLock lock(busy_);
        put(chunk.bytes());
        if (in_parts_) remember(chunk);
    }

    /// Ends the file, and gives it the name `whole`. The next starts with `opening`, and repeats what later
    /// chunks refer to, so that each can be read alone.
    void hand_over(const std::string& whole, const std::string& opening) {
        release_latest();
        const SpinLock lock(busy_);
        if (backdrop_.empty()) put(last_backdrop_);
        if (!backdrop_.empty()) last_backdrop_ = std::exchange(backdrop_, {});
        put(Chunk(ChunkType::End).bytes());
        std::fclose(file_);
        if (std::rename(path_.c_str(), whole.c_str()) != 0) { // Windows replaces nothing
            std::remove(whole.c_str());
            std::rename(path_.c_str(), whole.c_str());
        }
        latest_.clear();
        open();
        put(opening + definitions_);
    }

    /// For what a loop replaces over and over, such as an image: the 1st, 2nd, 4th, 8th... are written, and
    /// the last when it is released.
    void write_latest(const std::string& key, const Chunk& chunk) {
        const SpinLock lock(busy_);
        Latest& latest = latest_[key];
        latest.unwritten = chunk.bytes();
        ++latest.count;
        if ((latest.count & (latest.count - 1)) == 0) put_and_clear(latest.unwritten);
    }

    void release_latest() {
        const SpinLock lock(busy_);
        for (auto& entry : latest_) put_and_clear(entry.second.unwritten);
    }

    void warn_once(const std::string& warning) {
        const SpinLock lock(busy_);
        if (latest_["warning " + warning].count++ == 0) put(Chunk(ChunkType::Warning).text(warning).bytes());
    }

private:
    struct Latest {
        U64 count = 0;
        std::string unwritten;
    };

    void open() {
        file_ = std::fopen(path_.c_str(), "wb");
        if (file_ == nullptr) fail();
        put({journal_head, sizeof journal_head});
    }
    void remember(const Chunk& chunk) {
        const ChunkType type = chunk.type();
        if (type == ChunkType::Device || type == ChunkType::Sites || type == ChunkType::Name)
            definitions_ += chunk.bytes();
        if (type == ChunkType::Spheres || type == ChunkType::Triangles || type == ChunkType::Model)
            backdrop_ += chunk.bytes();
    }
    void put(const std::string& bytes) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size() || std::fflush(file_) != 0)
            fail();
    }
    void put_and_clear(std::string& bytes) {
        put(bytes);
        bytes.clear();
    }
    [[noreturn]] void fail() const {
        std::perror(("raystack: " + path_).c_str());
        give_up("the capture cannot be written; RAYSTACK_OUTPUT chooses the file", 2);
    }

    std::string path_;
    bool in_parts_;
    std::FILE* file_ = nullptr;
    std::string definitions_, backdrop_, last_backdrop_;
    std::atomic<bool> busy_{false};
    std::map<std::string, Latest> latest_;
};

} // namespace raystack::probe
