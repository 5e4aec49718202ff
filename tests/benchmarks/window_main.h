#pragma once

#include "style/theme.h"

#include <QApplication>
#include <benchmark/benchmark.h>

#include <cstdio>

namespace raystack::test {

/// The `main` of a benchmark of the window. `run` gets the arguments that are not the benchmark library's.
inline int window_main(int argc, char** argv,
                       const std::function<void(const std::vector<std::string>&)>& run) {
    try {
        benchmark::Initialize(&argc, argv);
        const std::vector<std::string> words(argv + 1, argv + argc);
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QApplication application(argc, argv);
        gui::apply_theme();
        run(words);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
        return 1;
    }
}

} // namespace raystack::test
