#include "capture/host_buffer.h"

#include <algorithm>

namespace raystack {

HostBuffer::HostBuffer(const probe::Control& control)
    : tables_(std::make_unique<probe::Tables>()),
      records_(std::make_unique_for_overwrite<probe::Record[]>(control.capacity)), control_(control) {
    control_.tables = tables_.get();
    control_.records = records_.get();
}

Recording HostBuffer::read() const {
    const probe::Counters& counters = tables_->counters;
    return {{tables_->sites, tables_->sites + std::min(counters.sites, probe::site_capacity)},
            {records_.get(), records_.get() + std::min(counters.records, control_.capacity)},
            counters.dropped};
}

} // namespace raystack
