// A .rscene. What is read must be saved so that it opens again.
#include "fuzz/targets.h"

#include "format/scene_text.h"
#include "support/error.h"
#include "support/file.h"

namespace raystack::fuzz {
namespace {

bool run_scene(std::string_view input) {
    constexpr const char* file = "/example/fuzzed.rscene";
    Scene scene;
    try {
        scene = parse_scene(input, file);
    } catch (const InputError& error) {
        insist(error.file() == file, "a refusal does not name the file");
        return false;
    }
    const Scene again = parse_scene(format_scene(scene, file), file);
    insist(again.settings == scene.settings && again.materials == scene.materials &&
               again.nodes == scene.nodes && again.pins == scene.pins,
           "saving changed the scene");
    return true;
}

Seeds scene_seeds(const std::filesystem::path& checkout) {
    Seeds seeds{R"({"format": "raystack-scene", "version": 1, /* note */ "pins": [[4, 2]],
                    "meshes": [{"id": "m", "file": "..\\a b/\u00e9.obj"}]})"};
    std::string wide = "\xff\xfe";
    for (const char letter : seeds.front()) wide += {letter, '\0'};
    seeds.push_back(wide);
    for (const char* file : {"scenes/box.rscene", "scenes/hall.rscene", "scenes/materials.rscene",
                             "tests/renderer/format/fixtures/version-1.rscene"})
        seeds.push_back(read_file(checkout / file));
    return seeds;
}

} // namespace

const Target scene_target{"scene", run_scene, scene_seeds};

} // namespace raystack::fuzz
