// A test program is a list of cases, of which its first argument names one.
#pragma once

#include <raystack/probe.h>

#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <vector>

template <class T>
T* on_device(const std::vector<T>& items) {
    T* memory = nullptr;
    cudaMalloc(&memory, items.size() * sizeof(T));
    cudaMemcpy(memory, items.data(), items.size() * sizeof(T), cudaMemcpyHostToDevice);
    return memory;
}

template <class T>
raystack::Tracked<T> tracked(int count, const char* name, T value = T{}) {
    return {on_device(std::vector<T>(count, value)), static_cast<raystack::U64>(count), name};
}

template <class T>
void print(const T* memory, int count) {
    std::vector<T> items(count);
    cudaMemcpy(items.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost);
    for (const T item : items) std::printf("%.9g ", static_cast<double>(item));
}

inline int run_case(int argc, char** argv, const std::map<std::string, std::function<void()>>& cases) {
    cases.at(argc > 1 ? argv[1] : "")();
    return 0;
}
