// RS_LAUNCH, and `arm` and `collect` for the launches that it cannot wrap.
#pragma once

#include <raystack/probe/host/geometry.h>
#include <raystack/probe/macros.h>

#ifdef RS_HAS_TARGET

#include <raystack/probe/host/launcher.h>

namespace raystack {

/// Arms the probe for whatever runs on the GPU until `collect`, which counts as one launch of that name.
/// `threads` is at least the size of its largest kernel.
inline Handle arm(const char* name, U64 threads = 1U << 22, SourceLine where = SourceLine::here()) {
    probe::Session* session = probe::session();
    return session != nullptr ? probe::launcher(*session).arm({name, where}, threads) : Handle{};
}

/// Waits for the GPU, and delivers the records.
inline void collect() {
    if (probe::Session* session = probe::session()) probe::launcher(*session).collect();
}

namespace probe {

template <class... Types>
struct List {};

/// Gives a kernel's parameters, unless its name is that of a template or of several functions.
struct ParametersOf {
    template <class... Parameters>
    List<Parameters...> operator()(void (*)(Parameters...)) const;
};
template <class Namer>
auto parameters_named_by(const Namer& namer, Rank<1>) -> decltype(namer(ParametersOf{}));
template <class Namer>
List<> parameters_named_by(const Namer&, Rank<0>);

template <class Start, class Parameters>
class Call;

/// The arguments are evaluated once, however often the launch is repeated. They become the kernel's own types
/// where those are known, as `NULL` and `{1, 2}` need.
template <class Start, class... Parameters>
class Call<Start, List<Parameters...>> {
public:
    Call(Origin origin, const Start& start) : origin_(origin), start_(start) {}

    void plain(dim3 grid, dim3 block, const Parameters&... arguments) const {
        run({grid, block}, arguments...);
    }
    template <class... Given, class = std::enable_if_t<sizeof...(Given) != sizeof...(Parameters)>>
    void plain(dim3 grid, dim3 block, Given... arguments) const {
        run({grid, block}, arguments...);
    }

    void on(dim3 grid, dim3 block, std::size_t shared, cudaStream_t stream,
            const Parameters&... arguments) const {
        run({grid, block, shared, stream}, arguments...);
    }
    template <class... Given, class = std::enable_if_t<sizeof...(Given) != sizeof...(Parameters)>>
    void on(dim3 grid, dim3 block, std::size_t shared, cudaStream_t stream, Given... arguments) const {
        run({grid, block, shared, stream}, arguments...);
    }

private:
    template <class... Arguments>
    void run(const Geometry& geometry, const Arguments&... arguments) const {
        Session* asked = session();
        if (asked == nullptr) return start_(geometry, arguments...);
        launcher(*asked).launch(
            origin_, geometry, [&](const Geometry& variant) { start_(variant, arguments...); },
            [&]([[maybe_unused]] ArgumentMemory& memory) { (memory.add(*asked, arguments), ...); });
    }

    Origin origin_;
    const Start& start_;
};

template <class Namer, class Start>
auto call(Origin origin, const Namer& namer, const Start& start) {
    return Call<Start, decltype(parameters_named_by(namer, Rank<1>{}))>(origin, start);
}

} // namespace probe
} // namespace raystack

// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef RAYSTACK_EMULATE
#define RS_START(kernel) ::raystack::probe::Target::run(rs_at, [&] { kernel(rs_arguments...); })
#else
#define RS_START(kernel)                                                                                     \
    kernel<<<rs_at.grid, rs_at.block, rs_at.shared_bytes, rs_at.stream>>>(rs_arguments...)
#endif

#define RS_CALL(name, kernel)                                                                                \
    ::raystack::probe::call(                                                                                 \
        {name, RS_HERE}, [&](auto rs_namer) -> decltype(rs_namer(kernel)) { return {}; },                    \
        [&](const ::raystack::probe::Geometry& rs_at, const auto&... rs_arguments) { RS_START(kernel); })

/// `RS_LAUNCH(kernel, grid, block, arguments...)` is `kernel<<<grid, block>>>(arguments...)`.
#define RS_LAUNCH(kernel, ...) RS_CALL(#kernel, kernel).plain(__VA_ARGS__)

/// `RS_LAUNCH_ON(kernel, grid, block, shared_bytes, stream, arguments...)`.
#define RS_LAUNCH_ON(kernel, ...) RS_CALL(#kernel, kernel).on(__VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

#endif
