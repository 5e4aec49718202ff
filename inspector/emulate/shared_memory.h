// A __shared__ variable is a thread_local one, so it lies in some module's block of thread-local storage.
#pragma once

namespace raystack::emulate {

/// Makes is_shared notice the modules that have been loaded since it last looked.
void look_for_shared_memory_again();

} // namespace raystack::emulate
