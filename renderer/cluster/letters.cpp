#include "cluster/letters.h"

#include "resume/harvest_fields.h"

#include <thread>

namespace raystack::protocol {

template <>
inline constexpr bool is_plain<Tuning> = true;

void fields(Is<cluster::Brief> auto& value, auto&& all) {
    auto& [identity, task, tuning, scene] = value;
    all(identity, task, tuning, scene);
}

void fields(Is<cluster::Ready> auto& value, auto&& all) {
    auto& [node, device, device_name] = value;
    all(node, device, device_name);
}

void fields(Is<cluster::Rendered> auto& value, auto&& all) {
    auto& [harvest, seconds] = value;
    all(harvest, seconds);
}

} // namespace raystack::protocol

namespace raystack {

constexpr Task last_of(Task /*any*/) {
    return Task::Scan;
}

} // namespace raystack

namespace raystack::cluster {

std::shared_ptr<const std::string> seal(const Letter& letter) {
    return std::make_shared<const std::string>(protocol::to_bytes(letter));
}

Letter unseal(std::string_view bytes) {
    return protocol::from_bytes<Letter>(bytes);
}

void idle(const Post& post) {
    if (post.busy())
        std::this_thread::yield();
    else
        std::this_thread::sleep_for(std::chrono::microseconds(400));
}

} // namespace raystack::cluster
