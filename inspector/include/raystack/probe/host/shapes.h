// Repeats a launch from the same inputs in other shapes and orders, to find the outputs that depend on them.
#pragma once

#include <raystack/probe/host/arguments.h>
#include <raystack/probe/host/movement.h>

#include <set>

namespace raystack::probe {

struct Variant {
    std::string name;
    Geometry geometry;
    Stagger stagger;
};

/// Cuts the block along its longest axis, so that each thread keeps its place in the whole launch.
inline void split_blocks(Geometry& geometry) {
    unsigned* block[] = {&geometry.block.x, &geometry.block.y, &geometry.block.z};
    unsigned* grid[] = {&geometry.grid.x, &geometry.grid.y, &geometry.grid.z};
    int axis = 0;
    for (int other = 1; other < 3; ++other)
        if (*block[other] >= *block[axis]) axis = other;
    unsigned factor = 2;
    while (*block[axis] % factor != 0) ++factor;
    *block[axis] /= factor;
    *grid[axis] *= factor;
}

/// Blocks only get smaller: a larger one would overrun shared arrays that were sized for the real one.
inline std::vector<Variant> variants_of(const Geometry& real, bool with_shapes) {
    std::vector<Variant> variants;
    Geometry cut = real;
    for (const U32 most : {real.block_size() / 2, 32U, 8U, 1U}) {
        if (!with_shapes || most == 0 || cut.block_size() <= most) continue;
        while (cut.block_size() > most) split_blocks(cut);
        if (cut.grid.y > 65535 || cut.grid.z > 65535 || cut.threads() / cut.block_size() > 1U << 22) break;
        const dim3 block = cut.block;
        std::string size = std::to_string(block.x);
        if (real.block.y * real.block.z > 1) size += "x" + std::to_string(block.y);
        if (real.block.z > 1) size += "x" + std::to_string(block.z);
        variants.push_back({"blocks of " + size, cut, Stagger::Forward});
    }
    variants.push_back({"reversed order", real, Stagger::Backward});
    variants.push_back({"shuffled order", real, Stagger::Shuffled});
    return variants;
}

class Repeats {
public:
    /// Before the real launch.
    explicit Repeats(const ArgumentMemory& memory) : memory_(memory), inputs_(memory.save()) {}

    /// After it. Leaves the memory as the real launch did, and returns the first element that moved in each
    /// array. `told` keeps a kernel that is launched in a loop from being reported at every turn.
    std::vector<HistoryHead> run(Session& session, Target& target, Control control, const Geometry& real,
                                 const Starter& start, const std::string& kernel,
                                 std::set<std::string>& told) {
        const std::vector<std::string> results = memory_.save();
        std::vector<std::string> outputs;
        for (const PassedArray& array : memory_.arrays()) outputs.push_back(array.download());

        const std::set<std::string> told_before = told;
        std::vector<HistoryHead> moved;
        control.mode = Mode::Repeating;
        for (const Variant& variant : variants_of(real, session.request.shapes)) {
            memory_.restore(inputs_);
            control.stagger = variant.stagger;
            target.arm(control);
            start(variant.geometry);
            if (const std::string error = target.disarm(); !error.empty()) {
                std::string cause = kernel + " ran, but failed when repeated in ";
                cause.append(variant.name).append(": ").append(error);
                if (variant.geometry.block_size() != real.block_size())
                    cause += ". If it needs its own grid and block, --orders keeps them";
                session.journal.write(Chunk(ChunkType::Failure).text(cause));
                return {};
            }
            for (std::size_t i = 0; i < outputs.size(); ++i) {
                const PassedArray& array = memory_.arrays()[i];
                MovementHead movement =
                    compare_outputs(array.known, outputs[i], array.download(), real.threads());
                const std::string topic =
                    kernel + '\n' + array.known.name + (movement.moved > 0 ? "\nmoved" : "");
                if (movement.moved + movement.rounded == 0 || told_before.count(topic) != 0) continue;
                if (told.insert(topic).second && movement.moved > 0)
                    moved.push_back({hash_of_name(array.known.name.c_str()), movement.index, 1, 0});
                movement.launch = control.launch;
                session.journal.write(
                    Chunk(ChunkType::Movement).add(movement).text(array.known.name).text(variant.name));
            }
        }
        memory_.restore(results);
        return moved;
    }

private:
    const ArgumentMemory& memory_;
    std::vector<std::string> inputs_;
};

} // namespace raystack::probe
