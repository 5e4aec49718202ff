#include <raystack/probe.h>

#include <cstdio>

int main() {
    int value = 4;
    for (int turn = 0; turn < 20; ++turn) {
        value *= 2;
        RS_WATCH(value);
    }
    std::printf("%d\n", value);
}
