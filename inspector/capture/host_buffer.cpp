#include "capture/host_buffer.h"

#include <algorithm>

namespace raystack {

HostBuffer::HostBuffer(const probe::Control& control)
    : tables_(std::make_unique<probe::Tables>()),
      sites_(std::make_unique_for_overwrite<probe::Site[]>(probe::site_capacity)),
      records_(std::make_unique_for_overwrite<probe::Record[]>(control.capacity)), control_(control) {
    control_.tables = tables_.get();
    control_.sites = sites_.get();
    control_.records = records_.get();
}

Recording HostBuffer::read() const {
    const probe::Counters& counters = tables_->counters;
    return {{sites_.get(), sites_.get() + std::min(tables_->sites, probe::site_capacity)},
            {records_.get(), records_.get() + std::min(counters.records, control_.capacity)},
            counters.dropped};
}

} // namespace raystack
