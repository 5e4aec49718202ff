// Renders one scene again and again, for the comparison with Mitsuba. `versus/renderer.py` runs it, and
// describes what the two say to each other.
//
//     raystack_frames cpu|cuda SCENE
#include "import/open_scene.h"
#include "render/render.h"
#include "support/stopwatch.h"

#include <cstdio>
#include <iostream>

namespace {

using namespace raystack;

/// From a black film to the picture in host memory.
void send_frame(Device& device, const std::shared_ptr<const ResidentScene>& scene) {
    const Stopwatch watch;
    Render frame(device, scene);
    while (!frame.schedule().finished()) frame.step();
    const Image image = frame.develop().image;
    const double seconds = watch.seconds();

    static_assert(sizeof(Color) == 3 * sizeof(float));
    std::printf("{\"seconds\": %.9f, \"wall\": %.9f, \"spp\": %d, \"width\": %d, \"height\": %d}\n", seconds,
                seconds, frame.schedule().samples(), image.width, image.height);
    std::fwrite(image.pixels.data(), sizeof(Color), image.pixels.size(), stdout);
    std::fflush(stdout);
}

void serve(const std::string& kind, const std::string& path) {
    const auto device = open_device(kind == "cuda" ? DeviceChoice::Cuda : DeviceChoice::Cpu);
    const Stopwatch watch;
    Scene scene = open_scene(path).scene;
    auto resident = device->load(scene);
    std::printf("{\"device\": \"%s\", \"load\": %.9f, \"excluded\": 0}\n", device->name().c_str(),
                watch.seconds());
    std::fflush(stdout);

    for (std::string sampler; std::cin >> sampler >> scene.settings.spp >> scene.settings.seed;) {
        resident = device->load(scene); // the old one keeps the meshes and images in the cache
        send_frame(*device, resident);
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (words.size() != 2) throw std::invalid_argument("the arguments are cpu or cuda, and a scene");
        serve(words[0], words[1]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raystack_frames: %s\n", error.what());
        return 1;
    }
}
