#include "find/warp_panel.h"

#include "find/lane_grid.h"
#include "look/controls.h"
#include "panels/row_view.h"
#include "report/find_report.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QSplitter>

#include <fmt/core.h>

namespace raystack::gui {

WarpPanel::WarpPanel(Session& session)
    : Panel(session.inspection(), Needs::Step,
            "Click a pixel to see a value across the 32 lanes of its warp, and where they part."),
      session_(session), title_(new Label("warp.title")), grid_(new LaneGrid),
      view_(new RowView("warp.partings",
                        {{"Bounce", 58}, {"Lanes that leave", 130}, {"They go to"}, {"This lane goes to"}})) {
    title_->allow_clipping();
    lay_out_panel(*content(), make_control_row({title_, nullptr}), {make_chart_and_table(grid_, view_)});
    connect(&session.program(), &Program::started, this, [this] { ++runs_; });
    connect(&session.inspection(), &Inspection::outdated_changed, this,
            [this] { request_refresh(Change::Step); });
    connect(grid_, &LaneGrid::chosen, this, &WarpPanel::go_to_lane);
    connect(view_, &RowView::chosen, this, [this](int row) {
        if (partings_.empty()) return;
        const Warp::Parting parting = partings_[row];
        const std::size_t step = start_of_thread(inspection(), inspection().step()) + parting.step;
        inspection().select_step(std::min(step, inspection().track()->events.size() - 1));
        grid_->emphasise(parting.lanes);
    });
    refresh_with([this](Change) { return refresh(); });
}

QString WarpPanel::refresh() {
    const ThreadId thread = inspection().samples().thread_at(inspection().track_index(), inspection().step());
    if (is_host_code(*inspection().capture(), thread)) return "Host code runs in no warp.";
    if (inspection().outdated()) return "Waiting for the pixel to be captured again…";
    if (QString notice = fetch(thread); !notice.isEmpty()) return notice;
    show_warp(thread);
    return {};
}

QString WarpPanel::fetch(const ThreadId& thread) {
    const Capture& capture = *inspection().capture();
    const Track& track = *inspection().track();
    const bool of_program = capture.program && session_.program().active();
    if (!of_program && (capture.program || !inquirer_.can_ask_worker() || !track.pixel)) {
        asked_.reset();
        lanes_ = inspection().analysed();
        const auto is_other_lane = [&](const Track& other) {
            return other.thread != thread && other.thread.launch == thread.launch &&
                   other.thread.block == thread.block && other.thread.warp() == thread.warp();
        };
        return std::ranges::any_of(capture.tracks, is_other_lane)
                   ? ""
                   : "This file holds one lane. The others need its scene or its program, or a capture made "
                     "with --warp.";
    }

    const std::tuple key(ThreadId{thread.launch, thread.block, thread.warp() * Warp::lanes},
                         session_.render().revision(), runs_);
    if (std::exchange(asked_, key) != key) {
        lanes_.reset();
        failure_.clear();
        const auto receive = [this](const SharedCapture& lanes, const QString& failure) {
            lanes_ = lanes;
            failure_ = failure;
            request_refresh(Change::Step);
        };
        if (of_program) {
            const Extent& block = capture.launches[thread.launch].block;
            const std::uint64_t warp =
                std::uint64_t{thread.block} * ((block[0] * block[1] * block[2] + 31) / 32) + thread.warp();
            inquirer_.ask_program(fmt::format("warp:{}{}", warp, launch_terms(capture, thread)),
                                  [receive](const SharedCapture& lanes) {
                                      receive(lanes, "The program's run gave no capture.");
                                  });
        } else {
            inquirer_.ask_worker(
                protocol::AskWarp{*track.pixel, track.sample.value_or(0)},
                [receive](const Reply& reply) { receive(reply.capture, refusal_in(reply)); });
        }
    }
    if (lanes_) return {};
    return failure_.isEmpty() ? "Capturing the other lanes…" : failure_;
}

void WarpPanel::show_warp(const ThreadId& thread) {
    const Track& track = *inspection().track();
    const Capture& lanes = lanes_->capture;
    const bool fetched =
        asked_ && !lanes.tracks.empty(); // it is then of that one launch, whatever its number
    const Warp warp(
        lanes, {fetched ? lanes.tracks.front().thread.launch : thread.launch, thread.block, thread.thread},
        track.sample);
    const auto own = static_cast<int>(thread.lane());

    std::array<LaneGrid::Lane, Warp::lanes> cells;
    std::array<std::optional<WatchedValue>, Warp::lanes> values;
    QString title = QString("Lane %1 of warp %2").arg(own).arg(thread.warp());
    if (const std::optional<std::size_t> step = value_near(track, inspection().step())) {
        const Site& site = inspection().capture()->sites[track.events[*step].site];
        const int turn = turn_of(track, *step, start_of_thread(inspection(), *step));
        values = warp.values(site, turn);
        const auto reached =
            std::ranges::count_if(values, [](const auto& value) { return value.has_value(); });
        title = QString("%1, turn %2: %3 of 32 lanes came here · ")
                    .arg(shown_text(site.name), QString::number(turn + 1), QString::number(reached)) +
                title;
    }
    for (int lane = 0; lane < Warp::lanes; ++lane)
        if (const Track* ran = warp.track(lane)) cells.at(lane) = {true, ran->pixel, values.at(lane)};
    title_->setText(title);
    grid_->show_lanes(std::move(cells), own);
    if (view_->choosing()) return;

    grid_->emphasise(0);
    partings_ = warp.partings(own);
    view_->show_rows(std::max<std::size_t>(partings_.size(), 1), [this](int row) {
        if (partings_.empty())
            return Row{{{}, {"none", colors::good}, {"Every lane takes this path", colors::dim}}};
        const Warp::Parting& parting = partings_[row];
        const QString leaving = shown_text(list_lanes(parting.lanes));
        const QString leave = shown_text(describe_turn(parting.leave));
        const QString stay = shown_text(describe_turn(parting.stay));
        return Row{{{QString::number(parting.bounce), colors::dim}, {leaving}, {leave}, {stay}},
                   QString("Lanes %1 go to %2, and this one to %3").arg(leaving, leave, stay)};
    });
}

void WarpPanel::go_to_lane(int lane) {
    const Capture& capture = *inspection().capture();
    ThreadId thread = inspection().samples().thread_at(inspection().track_index(), inspection().step());
    thread.thread = thread.warp() * Warp::lanes + lane;
    const std::optional<int> sample = inspection().track()->sample;
    const Warp warp(
        lanes_->capture,
        {asked_ ? lanes_->capture.tracks.front().thread.launch : thread.launch, thread.block, thread.thread},
        sample);
    const Track& track = *warp.track(lane);
    if (!asked_) {
        for (int index = 0; index < inspection().samples().size(); ++index)
            if (inspection().samples()[index].thread == thread &&
                inspection().samples()[index].sample == track.sample)
                inspection().select_track(index);
        return;
    }
    const Landing landing{track.sample, *inspection().site()};
    if (capture.program && (!track.pixel || session_.exhibit().grid() != nullptr))
        session_.pick_thread(capture.launches[thread.launch].site.name, index_in_launch(capture, thread),
                             landing);
    else
        session_.pick(session_.exhibit().across_flip(*track.pixel), landing);
}

} // namespace raystack::gui
