#pragma once

/// The release that these headers belong to, which a program writes into its captures.
#define RAYSTACK_PROBE_VERSION "0.1.0"
