#pragma once

namespace raystack::remote {

/// `raystack serve --link`: works for one login, over these file descriptors, until it ends. A failure is
/// told to the client, and thrown.
void serve_link(int input, int output);

} // namespace raystack::remote
