#include "renderer/render/on_device.h"

namespace raystack::test {
namespace {

ON_EACH_DEVICE(Resumed);

TEST_P(Resumed, SumsFromTheCpuAreFinishedToTheSameBitsHoweverUneven) {
    Scene scene = small_scene(source_path("scenes/materials.rscene"));
    scene.settings.spp = 5;
    Device& cpu = shared_device(DeviceChoice::Cpu);
    const auto on_cpu = cpu.load(scene);
    Render whole = finished_render(cpu, on_cpu);
    const Image expected = whole.develop().image;

    Sums sums{whole.schedule().region()};
    for (int launches = 1; const Rect tile : {Rect{3, 0, 9, 2}, Rect{0, 2, 20, 21}, Rect{19, 9, 1, 1}}) {
        Render part(cpu, on_cpu, {.launch_size = 1}, sums.part(tile));
        for (int launch = 0; launch < launches && !part.schedule().finished(); ++launch) part.step();
        sums.replace({tile, part.sums()});
        launches += 2;
    }
    EXPECT_GT(sums.unfinished(5).size(), 4U);
    Render rest(device(), device().load(scene), {}, sums);
    while (!rest.schedule().finished()) rest.step();
    EXPECT_TRUE(same_bits(rest.develop().image, expected));
    EXPECT_TRUE(same_bits(Sums{sums.window, rest.sums()}.develop().image, expected));
}

} // namespace
} // namespace raystack::test
