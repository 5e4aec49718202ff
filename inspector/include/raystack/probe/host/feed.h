// Passes one debug buffer's sites and records on to the journal.
#pragma once

#include <raystack/probe/host/journal.h>

#include <vector>

namespace raystack::probe {

class Feed final : public Sink {
public:
    /// `table` tells this buffer's sites from another's.
    Feed(Journal& journal, U32 table) : journal_(journal), table_(table) {
        for (U32 i = 0; i < site_capacity; ++i) sites_[i].slot = unknown;
    }

    U32 table() const { return table_; }
    Site* sites() const { return sites_; }

    void deliver(const Record& record) override { deliver(&record, 1); }

    void deliver(const Record* records, U32 count) {
        const SpinLock lock(busy_);
        for (; next_site_ < site_capacity && peek(&sites_[next_site_].slot) != unknown; ++next_site_)
            journal_.write(Chunk(ChunkType::Sites, table_).add(sites_[next_site_]));
        if (count > 0) journal_.write(Chunk(ChunkType::Records, table_).add(records, count * sizeof(Record)));
        for (U32 i = 0; i < count; ++i) remember(records[i]);
    }

    /// After a fault, which may have stopped a thread in the middle of a site.
    void deliver_remaining_sites() {
        const SpinLock lock(busy_);
        for (U32 i = next_site_; i < site_capacity; ++i)
            if (peek(&sites_[i].slot) != unknown)
                journal_.write(Chunk(ChunkType::Sites, table_).add(sites_[i]));
    }

    void deliver_omissions(const Tally* tallies) {
        Chunk chunk(ChunkType::Omitted, table_);
        for (U32 group = 0; group < site_slots * finding_kinds; ++group) {
            const auto kind = static_cast<FindingKind>(group % finding_kinds);
            if (tallies[group].omitted > 0)
                chunk.add(OmittedEntry{group / finding_kinds, kind, tallies[group].omitted});
        }
        journal_.write(chunk);
    }

    /// The lowest thread's occurrence of each finding about an element that is new in this launch.
    std::vector<Record> suspects(U32 launch) {
        const SpinLock lock(busy_);
        std::vector<Record> found;
        for (const auto& entry : suspects_)
            if (entry.second.launch == launch) found.push_back(entry.second);
        return found;
    }

    void forget_suspects() {
        const SpinLock lock(busy_);
        suspects_.clear();
    }

private:
    void remember(const Record& record) {
        const U32* words = record.payload.words;
        if (record.kind != EventKind::Finding || words[ArrayName] == 0 ||
            words[Kind] == static_cast<U32>(FindingKind::OutOfBounds))
            return;
        Record& first = suspects_.emplace(record.site * finding_kinds + words[Kind], record).first->second;
        const auto place = [](const Record& of) { return U64{of.block} << 16 | of.thread; };
        if (first.launch == record.launch && place(record) < place(first)) first = record;
    }

    Journal& journal_;
    U32 table_;
    Site* sites_ = allocate_on_host<Site>(site_capacity);
    U32 next_site_ = 0;
    std::map<U32, Record> suspects_;
    std::atomic<bool> busy_{false};
};

} // namespace raystack::probe
