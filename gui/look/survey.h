#pragma once

#include "analysis/colour_split.h"
#include "files/errands.h"
#include "model/picker.h"

#include <set>

namespace raystack::gui {

/// The digests of the inspected capture's samples. They are made only once asked for, off the UI thread, and
/// outlast the captures that bring one pixel's detail piece by piece.
class Survey : public QObject {
    Q_OBJECT
public:
    Survey(Inspection& inspection, Picker& picker, QObject* parent);

    /// Starts on the inspected capture, if need be. False until the digests are that capture's.
    bool prepare();

    /// Goes on to fetch every sample's detail, as far as that can be had.
    void load_all();
    bool loading() const { return wants_all_ && can_load(); }
    bool can_load() const { return loaded_ < std::ssize(digests_) && picker_.can_fetch(); }

    const std::vector<SampleDigest>& digests() const { return digests_; }
    int loaded() const { return loaded_; }
    ColourSplit split() const { return tally_.split(digests_); }

    /// What the loaded samples have met.
    std::set<std::string> names(Facet facet) const;

    /// "256 of 4096 samples loaded". Empty if all are.
    QString progress() const;

    /// Another for each pixel or render.
    int edition() const { return edition_; }

Q_SIGNALS:
    void changed();

private:
    void digest(const SharedCapture& capture, bool anew);
    void take(std::vector<SampleDigest> digests, bool anew);
    void fetch_more();

    Inspection& inspection_;
    Picker& picker_;
    SharedCapture subject_; ///< the last that was asked for
    bool ready_ = false;
    bool surveyed_outdated_ = false; ///< so the next capture is of another render, even if it looks the same
    bool wants_all_ = false;
    int fruitless_ = 0; ///< captures in a row that brought no new detail
    int edition_ = 0;
    int under_way_ = 0;
    std::vector<SampleDigest> digests_;
    int loaded_ = 0;
    ColourTally tally_;
    std::set<std::pair<Facet, std::string>> met_;
    Errands errands_;
};

} // namespace raystack::gui
