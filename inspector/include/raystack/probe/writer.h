// Writes sites and records into the debug buffer.
#pragma once

#include <raystack/probe/ambient.h>

namespace raystack::probe {

/// What a record is called, and where it comes from. The strings must be literals.
struct Origin {
    const char* name;
    SourceLine where;
};

/// The way from a watched struct to one of its parts: "rays" and then "[2].d".
struct Path {
    struct Step {
        const char* names; ///< the struct's fields, with commas between; "" if unnamed; null for an array
        int index;
    };
    static constexpr int deepest = 6;
    Step steps[deepest];
    int depth;
};

/// Fills a text field, and drops what does not fit.
struct TextWriter {
    char* next;
    char* last;

    RS_DEVICE void put(char letter) {
        if (next != last) *next++ = letter;
    }
    RS_DEVICE void put(const char* text) {
        while (next != last && *text != 0) *next++ = *text++;
    }
    RS_DEVICE void put_number(int number) {
        int unit = 1;
        while (number / unit >= 10) unit *= 10;
        for (; unit > 0; unit /= 10) put(static_cast<char>('0' + number / unit % 10));
    }
    RS_DEVICE void put(Path::Step step) {
        put(step.names == nullptr ? '[' : '.');
        if (step.names == nullptr || *step.names == 0) put_number(step.index);
        if (step.names == nullptr) return put(']');
        for (int field = 0; *step.names != 0; ++step.names) {
            if (*step.names == ',') {
                ++field;
            } else if (field == step.index && *step.names != ' ') {
                put(*step.names);
            }
        }
    }
};

/// Fills in a Site's name.
RS_COLD void spell(char* text, const Origin& origin, const Path* path) {
    RS_SHARE_REGISTERS(spell);
    TextWriter name{text, text + sizeof(Site::name) - 1};
    name.put(origin.name);
    RS_ROLLED
    for (int i = 0; path != nullptr && i < path->depth; ++i) name.put(path->steps[i]);
    *name.next = 0;
}

RS_COLD void publish_site(U32 slot, const Origin& origin, const Path* path) {
    RS_SHARE_REGISTERS(publish_site);
    Tables& tables = *control().tables;
    const U32 index = fetch_add(&tables.sites, 1U);
    if (index < site_capacity) { // otherwise the host counts its records as dropped
        Site& site = control().sites[index];
        site.line = origin.where.line;
        spell(site.name, origin, path);

        int length = 0;
        while (origin.where.file[length] != 0) ++length;
        const int room = sizeof site.file - 1;
        TextWriter file{site.file, site.file + room};
        file.put(origin.where.file + (length > room ? length - room : 0));
        *file.next = 0;
        if (in_program()) fence_for_host();
        poke(&site.slot, slot);
    }
    if (in_program()) fence_for_host();
    poke(&tables.published[slot], U8{1});
}

/// The slot of the site with that key, adding it if it is new; `site_slots` if the table is full.
RS_COLD U32 intern_by_key(U64 key, const Origin& origin, const Path* path) {
    RS_SHARE_REGISTERS(intern_by_key);
    key |= 1U;
    Tables& tables = *control().tables;
    RS_ROLLED
    for (U32 tries = 0; tries < site_slots; ++tries) {
        const U32 slot = (static_cast<U32>(key >> 40) + tries) % site_slots;
        const U64 found = claim(&tables.keys[slot], key);
        if (found == 0) publish_site(slot, origin, path);
        if (found != 0 && found != key) continue;
        // A thread that went on and trapped would cut off the one that is still copying the text.
        RS_ROLLED
        for (int turn = 0; in_program() && turn < 1 << 16 && peek(&tables.published[slot]) == 0;) ++turn;
        return slot;
    }
    return site_slots;
}

RS_COLD U32 intern(const Origin& origin, const Path* path = nullptr) {
    RS_SHARE_REGISTERS(intern);
    U64 key = mixed(mixed(reinterpret_cast<U64>(origin.name), 0), reinterpret_cast<U64>(origin.where.file));
    key = mixed(key, static_cast<U32>(origin.where.line));
    RS_ROLLED
    for (int i = 0; path != nullptr && i < path->depth; ++i)
        key = mixed(mixed(key, reinterpret_cast<U64>(path->steps[i].names)), path->steps[i].index + 1U);
    return intern_by_key(key, origin, path);
}

/// A site that only holds a text. It is known by its letters, so it need not be a literal.
RS_COLD U32 intern_text(const char* text) {
    RS_SHARE_REGISTERS(intern_text);
    U64 key = 1;
    RS_ROLLED
    for (U32 i = 0; i < sizeof(Site::name) - 1 && text[i] != 0; ++i)
        key = mixed(key, static_cast<U8>(text[i]));
    return intern_by_key(mixed(key, 0), {text, {"", 0}}, nullptr);
}

/// A record of this thread.
RS_DEVICE Record make_record(U32 site, EventKind kind, const Payload& payload,
                             ScalarType type = ScalarType::Float, U32 count = 0, U32 unset = 0) {
    return {control().launch,
            block_index(),
            static_cast<U16>(thread_index()),
            static_cast<U16>(site),
            kind,
            type,
            static_cast<U8>(count),
            static_cast<U8>(unset),
            payload};
}

/// Appends a record if fewer than `limit` are there, and counts it as dropped otherwise.
RS_COLD void append(U32 limit, const Record& record) {
    RS_SHARE_REGISTERS(append);
    Counters& counters = control().tables->counters;
    const U32 index = peek(&counters.records) < limit ? fetch_add(&counters.records, 1U) : unknown;
    if (index >= control().capacity) {
        fetch_add(&counters.dropped, U64{1});
        return;
    }
#ifdef __CUDA_ARCH__
    if (in_program()) { // the host reads while the kernel runs
        Record open = record;
        open.launch = unknown;
        control().records[index] = open;
        fence_for_host();
        poke(&control().records[index].launch, record.launch);
        return fence_for_host();
    }
#else
    if (host_thread.sink != nullptr) return host_thread.sink->deliver(record);
#endif
    control().records[index] = record;
}

} // namespace raystack::probe
