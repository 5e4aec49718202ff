// Random edits, clicks and killed workers. `./run soak` sets RAYSTACK_SOAK_STEPS, and shows the memory.
#include "gui/workshop.h"

#include "edit/presets.h"

#include <QAction>
#include <QTest>
#include <fmt/core.h>

#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <random>

namespace raystack::test {
namespace {

double resident_megabytes(qint64 process) {
    double size = 0, pages = 0;
    std::ifstream(fmt::format("/proc/{}/statm", process)) >> size >> pages;
    return pages * getpagesize() / 1e6;
}

std::ptrdiff_t entries_of(const std::filesystem::path& folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

class Soak : public Workshop {
protected:
    std::size_t below(std::size_t count) { return random_() % count; }
    const char* one_of(const std::vector<const char*>& words) { return words[below(words.size())]; }
    void trigger(const char* id) { find<QAction>(id).trigger(); }

    void edit() {
        const std::size_t nodes = scene().nodes.size();
        if (const Node& chosen = scene().nodes[below(nodes)]; !chosen.camera)
            document().selection().set({chosen.id});
        else
            document().selection().set({});
        hover(view_3d(), view_3d().rect().center() + QPoint(30, 20));
        switch (below(6)) {
        case 0:
            return trigger(nodes > 12 ? "edit.delete" : one_of({"add.sphere", "add.box", "add.point_light"}));
        case 1:
            return trigger(
                one_of({"edit.undo", "edit.undo", "edit.redo", "edit.delete", "edit.remove_unused"}));
        case 2: return trigger(one_of({"object.hide", "object.unhide", "render.path", "render.whitted"}));
        case 3:
            document().edit("Preset", [&](Scene& edited) {
                if (!edited.materials.empty())
                    apply_preset(edited.materials[below(edited.materials.size())],
                                 presets()[below(presets().size())]);
            });
            return;
        default:
            if (!selected().empty())
                press_keys(one_of({"gx.3\n", "gx-.3\n", "gy.3\n", "gy-.3\n", "rz25\n", "s.8\n", "s1.25\n"}));
        }
    }

    /// Half the clicks are left to be overtaken.
    void click_a_pixel() {
        wait_until([&] { return session.render().can_capture(); });
        session.pick({static_cast<int>(below(48)), static_cast<int>(below(32))});
        if (below(2) == 0) return;
        wait_for_capture();
        EXPECT_EQ(inspection().capture()->verified, true);
    }

    void replace_worker() {
        kill_worker();
        if (session.render().state() == gui::RenderState::Failed) session.restart_render();
        wait_until([&] { return session.render().can_capture(); });
    }

    void print_memory(int step) {
        const struct mallinfo2 heap = mallinfo2();
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} | {} | {} |\n", step, resident_megabytes(getpid()),
                   static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6,
                   resident_megabytes(session.render().worker_id()), entries_of("/proc/self/fd"),
                   entries_of("/proc/self/task"));
        std::fflush(stdout);
    }

private:
    std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed): the same steps in every run
};

TEST_F(Soak, LeavesTheFilmThatANewWorkerRenders) {
    const int steps = std::max(qEnvironmentVariableIntValue("RAYSTACK_SOAK_STEPS"), 100);
    std::array<int, 3> counts{};
    start_from_the_front();
    fmt::print("| steps | editor, MB | its heap in use | worker, MB | open files | threads |\n");
    for (int step = 1; step <= steps; ++step) {
        // The last worker lives through half the steps, or a leak of its own could not show.
        const std::size_t kind = step <= steps / 2 && below(10) == 0 ? 2 : below(3) / 2;
        ++counts.at(kind);
        kind == 0 ? edit() : kind == 1 ? click_a_pixel() : replace_worker();
        QTest::qWait(static_cast<int>(below(4)));
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (step % (steps / 10) == 0) print_memory(step);
    }
    fmt::print("{} edits, {} clicks, {} kills\n", counts[0], counts[1], counts[2]);

    wait_for_render();
    const std::vector<Color> film = frame().image->pixels;
    replace_worker();
    wait_for_render();
    EXPECT_EQ(frame().image->pixels, film);
    EXPECT_GT(document().history().count(), std::min(steps / 20, gui::Document::most_steps / 2));
}

} // namespace
} // namespace raystack::test
