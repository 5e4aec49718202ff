// RAYSTACK_LIVE names a folder through which a program that keeps rendering hands over each frame as a
// capture of its own, and is told what to capture in the next.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <set>
#include <string>

namespace raystack::probe {

// The files in that folder. Each appears whole, by being renamed.
constexpr const char* live_frame_file = "frame";     ///< the newest frame that nothing was asked of
constexpr const char* live_request_file = "request"; ///< terms for the next frame; the program removes it
constexpr const char* live_answer_file = "answer";   ///< the frame that they were applied to

/// Tells where frames end, from the names of the images that are published.
class FrameRhythm {
public:
    /// Whether this image is a frame's last. A program that is soon over has no frames, and one whole
    /// capture.
    bool ends_frame(const std::string& image) {
        if (!in_frame_.insert(image).second) {
            closing_ = previous_;
            in_frame_ = {image};
        }
        previous_ = image;
        if (image != closing_) return false;
        in_frame_.clear();
        return std::chrono::steady_clock::now() - start_ > std::chrono::seconds(1);
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::set<std::string> in_frame_;
    std::string previous_;
    std::optional<std::string> closing_;
};

/// Reads the file, if there is one, and removes it.
inline std::optional<std::string> take_request_file(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) return {};
    std::string text(4096, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), file));
    std::fclose(file);
    std::remove(path.c_str());
    return text;
}

} // namespace raystack::probe
