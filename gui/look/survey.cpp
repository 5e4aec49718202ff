#include "look/survey.h"

#include <algorithm>

namespace raystack::gui {
namespace {

/// Whether they differ only in which samples have detail.
bool are_one_replay(const Capture& a, const Capture& b) {
    const auto same = [](const Track& x, const Track& y) {
        return std::ranges::equal(sample_value(x), sample_value(y),
                                  [](float p, float q) { return bits_of(p) == bits_of(q); });
    };
    return !a.program && !b.program && a.pixel == b.pixel && a.integrator == b.integrator &&
           std::ranges::equal(a.tracks, b.tracks, same);
}

} // namespace

Survey::Survey(Inspection& inspection, Picker& picker, QObject* parent)
    : QObject(parent), inspection_(inspection), picker_(picker) {
    const auto forget = [this] {
        subject_.reset();
        wants_all_ = false;
        ++edition_;
    };
    connect(&inspection, &Inspection::outdated_changed, this, forget);
    connect(&inspection, &Inspection::capture_changed, this, [this, forget] {
        if (subject_ && (inspection_.capture() == nullptr || surveyed_outdated_ ||
                         !are_one_replay(subject_->capture, *inspection_.capture())))
            forget();
    });
    connect(&picker, &Picker::settled, this, &Survey::fetch_more);
    connect(&picker, &Picker::fetched, this, [this](const SharedCapture& capture) {
        if (subject_ && capture->capture.tracks.size() == subject_->capture.tracks.size())
            digest(capture, false);
    });
}

bool Survey::prepare() {
    const SharedCapture& inspected = inspection_.analysed();
    if (!inspected) return false;
    if (inspected != subject_) {
        const bool anew = !subject_;
        ready_ = ready_ && !anew;
        surveyed_outdated_ = inspection_.outdated();
        subject_ = inspected;
        digest(inspected, anew);
    }
    return ready_;
}

void Survey::load_all() {
    wants_all_ = true;
    fetch_more();
}

std::set<std::string> Survey::names(Facet facet) const {
    std::set<std::string> names;
    for (const auto& [kind, name] : met_)
        if (kind == facet) names.insert(name);
    return names;
}

QString Survey::progress() const {
    if (loaded_ == std::ssize(digests_)) return {};
    return QString(loading() ? "loading: %1 of %2" : "%1 of %2 have detail")
        .arg(loaded_)
        .arg(digests_.size());
}

void Survey::digest(const SharedCapture& capture, bool anew) {
    ++under_way_;
    errands_.run([this, capture, anew, edition = edition_] {
        const SampleView samples = capture->samples();
        auto digests = std::make_shared<std::vector<SampleDigest>>();
        for (int track = 0; track < samples.size(); ++track) digests->push_back(digest_of(samples, track));
        return [this, digests, anew, edition] {
            --under_way_;
            if (edition == edition_) take(std::move(*digests), anew);
        };
    });
}

void Survey::take(std::vector<SampleDigest> digests, bool anew) {
    if (anew) {
        digests_.assign(digests.size(), {});
        loaded_ = 0;
        tally_ = {};
        met_.clear();
    }
    const int before = loaded_;
    for (int track = 0; track < std::ssize(digests); ++track) {
        SampleDigest& digest = digests[track];
        if (digests_[track].loaded || (!digest.loaded && !anew)) continue;
        if (digest.loaded) {
            ++loaded_;
            tally_.add(track, digest);
            met_.insert(digest.met.begin(), digest.met.end());
            digest.shares = std::vector<Share>();
        }
        digests_[track] = std::move(digest);
    }
    if (loaded_ == before && ++fruitless_ > 2) wants_all_ = false; // their records do not fit in the buffer
    if (loaded_ > before) fruitless_ = 0;
    ready_ = true;
    fetch_more();
    emit changed();
}

void Survey::fetch_more() {
    if (!subject_ || !ready_ || under_way_ > 0 || !loading()) return;
    picker_.fetch(
        static_cast<int>(std::ranges::find(digests_, false, &SampleDigest::loaded) - digests_.begin()));
}

} // namespace raystack::gui
