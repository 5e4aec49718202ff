// The debug buffer that a program's launches on one device share.
#pragma once

#include <raystack/probe/host/session.h>
#include <raystack/probe/host/target.h>

#include <algorithm>
#include <cstddef>

namespace raystack::probe {

/// Device memory that is replaced, and zeroed, when more is needed.
template <class T>
class Growing {
public:
    T* data() const { return data_; }
    U32 count() const { return count_; }

    void reserve(U64 count) {
        if (count <= count_) return;
        Target::release(data_);
        data_ = static_cast<T*>(Target::allocate(count * sizeof(T)));
        count_ = static_cast<U32>(count);
    }

    std::vector<T> download(U64 count) const {
        std::vector<T> items(static_cast<std::size_t>(count));
        Target::copy(items.data(), data_, count * sizeof(T));
        return items;
    }

private:
    T* data_ = nullptr;
    U32 count_ = 0;
};

class Buffers {
public:
    Buffers(Session& session, U32 table)
        : session_(session), feed_(session.journal, table),
          target_(feed_, session.control_for(0, false).capacity) {
        tables_.reserve(1);
        tallies_.reserve(U64{site_slots} * finding_kinds);
        log_.reserve(log_capacity);
    }

    Target& target() { return target_; }

    /// Points the control at these buffers, which are made large enough for the launch.
    void complete(Control& control, U64 threads) {
        const Request& request = session_.request;
        const U64 elements =
            request.tracked != 0 ? request.tracked : session_.tracked_elements() + spare_elements;
        cells_.reserve(
            (std::min<U64>)(2 * elements, request.tracked != 0 ? U64{2} * most_tracked : most_unasked_cells));
        if (std::string(Target::kind) != "cpu") threads_.reserve((std::min)(threads + 1, most_threads));
        control.tables = tables_.data();
        control.tallies = tallies_.data();
        control.threads = threads_.data();
        control.thread_capacity = threads_.count();
        control.cells = cells_.data();
        control.cell_capacity = cells_.count();
        control.log = log_.data();
        control.log_capacity = log_capacity;
        control.logged_array = request.array.empty() ? 0 : hash_of_name(request.array.c_str());
        control.logged_index = request.index;
    }

    /// After a launch that did not fault. Leaves the counters ready for the next.
    Counters take_counters() {
        Target::copy(&head_, tables_.data(), sizeof head_);
        const Head next = {Counters{}, head_.sites, head_.logged, 0};
        Target::copy(tables_.data(), &next, sizeof next);
        if (head_.counters.has_omitted != 0)
            feed_.deliver_omissions(tallies_.download(tallies_.count()).data());
        log_has_gap_ = log_has_gap_ || (head_.log_until != 0 && head_.logged >= head_.log_until);
        return head_.counters;
    }

    /// So that the next frame reports each finding afresh.
    void forget_findings() {
        const std::vector<char> zeros((std::max)(tallies_.count() * sizeof(Tally), sizeof(Tables::spoiled)));
        Target::copy(tallies_.data(), zeros.data(), tallies_.count() * sizeof(Tally));
        Target::copy(reinterpret_cast<char*>(tables_.data()) + offsetof(Tables, spoiled), zeros.data(),
                     sizeof(Tables::spoiled));
        feed_.forget_suspects();
        delivered_ = head_.logged;
    }

    /// Delivers the history of the element that was asked for; or else of each new finding's, and of
    /// `moved`'s.
    void deliver_histories(U32 launch, const std::vector<HistoryHead>& moved) {
        const Request& request = session_.request;
        if (!request.array.empty()) {
            if (head_.logged > delivered_)
                deliver({hash_of_name(request.array.c_str()), request.index, 1, 1}, log_since(delivered_),
                        delivered_);
            delivered_ = head_.logged;
            return;
        }
        const std::vector<Record> suspects = feed_.suspects(launch);
        const std::vector<Record> log =
            suspects.empty() && moved.empty() ? std::vector<Record>() : log_since(0);
        for (const HistoryHead& element : moved) deliver_part(element, log, nullptr);
        for (const Record& finding : suspects)
            deliver_part({finding.payload.words[ArrayName], finding.payload.words[A], 1, 0}, log, &finding);
    }

private:
    /// The start of Tables.
    struct Head {
        Counters counters;
        U32 sites;
        U64 logged, log_until;
    };
    static_assert(sizeof(Head) == offsetof(Tables, keys));

    static constexpr U32 log_capacity = 1U << 20;
    static constexpr U64 spare_elements = 1U
                                          << 20; ///< for the arrays that kernels make, shared ones above all
    static constexpr U64 most_unasked_cells = 1U << 24;
    static constexpr U64 most_threads = 1U << 24; ///< threads that are further apart share a state
    static constexpr std::size_t longest_history = 4096;

    /// Oldest first.
    std::vector<Record> log_since(U64 start) const {
        std::vector<Record> log = log_.download((std::min<U64>)(head_.logged, log_capacity));
        if (head_.logged > log_capacity)
            std::rotate(log.begin(), log.begin() + static_cast<I64>(head_.logged % log_capacity), log.end());
        if (head_.logged - start < log.size())
            log.erase(log.begin(), log.end() - static_cast<I64>(head_.logged - start));
        return log;
    }

    void deliver(HistoryHead head, const std::vector<Record>& accesses, U64 start) {
        feed_.deliver(nullptr, 0); // the sites that only the log refers to
        head.whole = head.whole != 0 && head_.logged - start <= log_capacity && !log_has_gap_ ? 1 : 0;
        session_.journal.write(Chunk(ChunkType::History, feed_.table())
                                   .add(head)
                                   .add(accesses.data(), accesses.size() * sizeof(Record)));
    }

    /// One element's accesses: if there are too many, those around the finding, or the last.
    void deliver_part(HistoryHead head, const std::vector<Record>& log, const Record* finding) {
        std::vector<Record> accesses;
        std::size_t culprit = log.size();
        for (const Record& access : log) {
            const U32* words = access.payload.words;
            if (words[AccessedArray] != head.array || words[AccessedIndex] != head.index) continue;
            const bool same_block =
                finding != nullptr && access.launch == finding->launch && access.block == finding->block;
            if (words[AccessInShared] != 0 && !same_block) continue;
            if (same_block && access.thread == finding->thread && access.site == finding->site)
                culprit = accesses.size();
            accesses.push_back(access);
        }
        if (accesses.size() > longest_history) {
            const std::size_t end =
                std::clamp(culprit + longest_history / 4, longest_history, accesses.size());
            accesses = std::vector<Record>(accesses.data() + end - longest_history, accesses.data() + end);
            head.whole = 0;
        }
        deliver(head, accesses, 0);
    }

    Session& session_;
    Feed feed_;
    Target target_;
    Growing<Tables> tables_;
    Growing<Tally> tallies_;
    Growing<ThreadState> threads_;
    Growing<Cell> cells_;
    Growing<Record> log_;
    Head head_{};
    U64 delivered_ = 0;
    bool log_has_gap_ = false;
};

} // namespace raystack::probe
