// The probe's macros, with Stack and LoopGuard: all that the built-in renderer's kernels use.
//
// Arguments are evaluated whether or not the probe is armed, so arming it changes no result.
// Defining RAYSTACK_DISABLE leaves only their side effects.
#pragma once

#include <raystack/probe/events.h>
#include <raystack/probe/loop_guard.h>
#include <raystack/probe/stack.h>

#define RS_HERE (::raystack::SourceLine{__FILE__, __LINE__})
#define RS_JOIN_NOW(a, b) a##b
#define RS_JOIN(a, b) RS_JOIN_NOW(a, b)

/// Records a value under its own spelling. A NaN or an unset field is a finding.
#define RS_WATCH(...) ::raystack::probe::watch({#__VA_ARGS__, RS_HERE}, __VA_ARGS__)

/// Records a value under another name, which must be a literal.
#define RS_WATCH_AS(name, ...) ::raystack::probe::watch({name, RS_HERE}, __VA_ARGS__)

/// Watches a probability or a density, for which a negative value is a finding too.
#define RS_PDF(...) ::raystack::probe::density({#__VA_ARGS__, RS_HERE}, __VA_ARGS__)
#define RS_PDF_AS(name, ...) ::raystack::probe::density({name, RS_HERE}, __VA_ARGS__)

/// A finding if the condition is false, even while the probe is dormant.
#define RS_CHECK(...) ::raystack::probe::check({#__VA_ARGS__, RS_HERE}, static_cast<bool>(__VA_ARGS__))

/// Groups what is recorded until the end of the block. It belongs to the ray traced in that block.
#define RS_SCOPE(name) const ::raystack::probe::Scope RS_JOIN(raystack_scope_, __LINE__)({name, RS_HERE})

/// RS_RAY(origin, direction, t) or RS_RAY(origin, direction, t, kind). A miss has an infinite or negative t.
#define RS_RAY(...) ::raystack::probe::ray(RS_HERE, __VA_ARGS__)

/// Light that the current ray adds to its sample. NaN, infinity and negative values are findings.
#define RS_CONTRIBUTE(...) ::raystack::probe::contribute({#__VA_ARGS__, RS_HERE}, __VA_ARGS__)

/// Why the path stops at the current ray: a literal, such as "miss".
#define RS_END(reason) ::raystack::probe::mark({reason, RS_HERE}, ::raystack::EventKind::End)

/// The sample's final colour, kept for every sample. A bad one is a finding even while dormant.
#define RS_RESULT(...) ::raystack::probe::result({#__VA_ARGS__, RS_HERE}, __VA_ARGS__)

/// Whose work this thread is doing from now on.
#define RS_PIXEL(x, y) ::raystack::probe::pixel(RS_HERE, static_cast<unsigned>(x), static_cast<unsigned>(y))
#define RS_SAMPLE(index) ::raystack::probe::sample(RS_HERE, static_cast<unsigned>(index))

/// Names a struct's fields for watches: `RS_FIELDS(Ray, o, d);` after the struct, in its namespace. For
/// private ones, `friend RS_FIELDS(Ray, o, d);` inside it.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RS_FIELDS(Type, ...)                                                                                 \
    RS_DEVICE void raystack_fields(::raystack::probe::Tag<Type>, const Type* raystack_item,                  \
                                   ::raystack::probe::Walker& raystack_walker) {                             \
        struct Opened : Type {                                                                               \
            RS_DEVICE void raystack_walk(::raystack::probe::Walker& raystack_into) const {                   \
                ::raystack::probe::walk_named(raystack_into, #__VA_ARGS__, __VA_ARGS__);                     \
            }                                                                                                \
        };                                                                                                   \
        reinterpret_cast<const Opened*>(raystack_item)->raystack_walk(raystack_walker);                      \
    }                                                                                                        \
    static_assert(true, "takes the semicolon")
// NOLINTEND(bugprone-macro-parentheses)
