#include "program/go_to_dialog.h"

#include "device/launch.h"
#include "scene/region.h"
#include "style/label.h"
#include "style/text.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

QStringList numbers_in(const QString& text) {
    static const QRegularExpression separators(R"([\s,;()\[\]]+)");
    return text.split(separators, Qt::SkipEmptyParts);
}

/// From one linear index, or from x and y and perhaps z. Nothing if that is outside the extent.
std::optional<std::uint64_t> linear_index(const QStringList& numbers, const Extent& extent) {
    if (numbers.empty() || numbers.size() > 3) return {};
    std::uint64_t index = 0, stride = 1;
    for (int axis = 0; axis < numbers.size(); ++axis) {
        bool is_number = false;
        const std::uint64_t number = numbers[axis].toULongLong(&is_number);
        const std::uint64_t limit =
            numbers.size() == 1 ? std::uint64_t{extent[0]} * extent[1] * extent[2] : extent[axis];
        if (!is_number || number >= limit) return {};
        index += number * stride;
        stride *= extent[axis];
    }
    return index;
}

QString extent_text(const Extent& extent) {
    return QString("%1×%2×%3").arg(extent[0]).arg(extent[1]).arg(extent[2]);
}

QString shape_text(const LaunchShape& shape) {
    return extent_text(shape.grid) + " blocks of " + extent_text(shape.block) + " threads";
}

/// One number with no block counts over the whole launch.
std::optional<LaunchGrid::Place> typed_place(const LaunchGrid& grid, const QString& block,
                                             const QString& thread) {
    const std::uint32_t size = grid.threads_per_block();
    const bool over_launch = block.isEmpty() && numbers_in(thread).size() == 1;
    const auto block_index = block.isEmpty() ? 0 : linear_index(numbers_in(block), grid.shape().grid);
    const auto thread_index = linear_index(
        numbers_in(thread),
        over_launch ? Extent{static_cast<std::uint32_t>(grid.blocks()), size, 1} : grid.shape().block);
    if (!block_index || !thread_index) return {};
    const std::uint64_t index = *block_index * size + *thread_index;
    return LaunchGrid::Place{static_cast<std::uint32_t>(index / size),
                             static_cast<std::uint32_t>(index % size)};
}

/// A launch of the built-in renderer: blocks tile the picture from `origin`, and z counts samples.
struct Tiling {
    LaunchShape shape;
    Pixel origin;
    int first_sample = 0;
};

Pixel offset_in_launch(const LaunchShape& shape, LaunchGrid::Place place) {
    const Extent block = coordinates(place.block, shape.grid),
                 thread = coordinates(place.thread, shape.block);
    return {static_cast<int>(block[0] * shape.block[0] + thread[0]),
            static_cast<int>(block[1] * shape.block[1] + thread[1])};
}

/// The launch that ran a track, which has a pixel and a sample.
Tiling tiling_around(const Capture& capture, const Track& track) {
    const LaunchShape& shape = capture.launches[track.thread.launch];
    const Pixel offset = offset_in_launch(shape, {track.thread.block, track.thread.thread});
    return {shape,
            {track.pixel->x - offset.x, track.pixel->y - offset.y},
            *track.sample - static_cast<int>(coordinates(track.thread.block, shape.grid)[2])};
}

/// As if one launch had made all the samples.
Tiling tiling_over(const Rect& region, int samples) {
    const Launch launch{region};
    const std::uint32_t across = launch.blocks_across(), down = launch.blocks_down();
    const auto layers = std::clamp<std::uint32_t>(samples, 1, UINT32_MAX / std::max(across * down, 1U));
    return {{{across, down, layers},
             {static_cast<std::uint32_t>(launch.block.width), static_cast<std::uint32_t>(launch.block.height),
              1}},
            {region.x, region.y}};
}

} // namespace

GoToDialog::GoToDialog(Session& session, QWidget& parent) : QDialog(&parent), session_(session) {
    setObjectName("go_to");
    setWindowTitle("Go To");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(440);
    auto* prompt = new Label("go_to_prompt");
    prompt->setText(session.program().active()
                        ? "A pixel as “320, 200”, or a thread as “block 3,1 thread 5” or “thread 70”"
                        : "A pixel as “320, 200” from the top left, or a thread as “block 3,1 thread 5,2”");
    auto* field = new QLineEdit;
    field->setObjectName("go_to_text");
    auto* reading = new Label("go_to_reading");
    reading->allow_clipping();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* column = new QVBoxLayout(this);
    for (QWidget* widget : std::initializer_list<QWidget*>{prompt, field, reading, buttons})
        column->addWidget(widget);

    const auto check = [=, this] {
        const Destination destination = read(field->text());
        reading->setText(destination.message);
        reading->set_tone(destination.go ? Tone::Dim : Tone::Bad);
        buttons->button(QDialogButtonBox::Ok)->setEnabled(destination.go != nullptr);
    };
    connect(field, &QLineEdit::textChanged, this, check);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, field] {
        if (const Destination destination = read(field->text()); destination.go) destination.go();
        accept();
    });
    const LaunchGrid* grid = session.exhibit().grid();
    if (const std::optional<Pixel> picked = session.picked(); picked && grid == nullptr)
        field->setText(QString("%1, %2").arg(picked->x).arg(picked->y));
    else if (const auto place = picked ? grid->place_at(*picked) : std::nullopt)
        field->setText(QString("block %1 thread %2").arg(place->block).arg(place->thread));
    field->selectAll();
    check();
}

GoToDialog::Destination GoToDialog::read(const QString& text) const {
    static const QRegularExpression thread(
        R"(^\s*(?:b(?:lock)?([^a-z]+))?t(?:hread)?([^a-z]*)(?:warp[^a-z]+lane[^a-z]+)?$)");
    if (text.trimmed().isEmpty()) return {};
    const QRegularExpressionMatch match = thread.match(text.toLower());
    if (match.hasMatch()) return to_thread(match.captured(1), match.captured(2));
    if (text.trimmed().startsWith('b', Qt::CaseInsensitive))
        return {"Give a block and its thread, as “block 3,1 thread 5,2”."};
    return to_pixel(numbers_in(text));
}

GoToDialog::Destination GoToDialog::to_pixel(const QStringList& numbers) const {
    Exhibit& exhibit = session_.exhibit();
    const std::optional<int> view = exhibit.view_of_image();
    if (!session_.picture() || (exhibit.grid() != nullptr && !view))
        return {"There is no image: name a thread."};
    QSize size = session_.picture()->size;
    if (exhibit.grid() != nullptr) {
        const PublishedImage& image = exhibit.capture()->capture.program->images.front();
        size = {image.width, image.height};
    }
    const Extent extent{static_cast<std::uint32_t>(size.width()), static_cast<std::uint32_t>(size.height()),
                        1};
    if (numbers.size() != 2 || !linear_index(numbers, extent))
        return {
            QString("Give x from 0 to %1, and y from 0 to %2.").arg(size.width() - 1).arg(size.height() - 1)};
    const Pixel pixel{numbers[0].toInt(), numbers[1].toInt()};
    return {QString("Pixel %1, %2").arg(pixel.x).arg(pixel.y), [this, &exhibit, view, pixel] {
                if (view) exhibit.choose(*view);
                session_.pick(pixel);
            }};
}

/// In the kernel whose grid is shown, or else the last, which most likely drew the picture.
GoToDialog::Destination GoToDialog::to_thread(const QString& block, const QString& thread) const {
    const Exhibit& exhibit = session_.exhibit();
    if (!session_.program().active()) return to_render_thread(block, thread);
    if (exhibit.views().empty() || !exhibit.views().back().grid)
        return {"The program has launched no kernel."};
    const LaunchGrid& grid = exhibit.grid() != nullptr ? *exhibit.grid() : *exhibit.views().back().grid;
    const std::string& name = grid.shape().site.name;
    const std::optional<LaunchGrid::Place> place = typed_place(grid, block, thread);
    if (!place) return {shown_text(name) + " has " + shape_text(grid.shape()) + "."};
    return {shown_text(name) + ": " + grid.describe(*place),
            [this, name, index = grid.index_of(*place)] { session_.pick_thread(name, index); }};
}

GoToDialog::Destination GoToDialog::to_render_thread(const QString& block, const QString& thread) const {
    const Inspection& at = session_.inspection();
    if (at.capture() != nullptr && at.capture()->program)
        return {"This file holds only what is marked. File > Debug Program captures the rest."};
    if (!session_.picture()) return {"There is no picture yet."};
    const Picture& picture = *session_.picture();
    const Rect region = session_.shown() ? region_of(session_.shown()->settings)
                                         : Rect{0, 0, picture.size.width(), picture.size.height()};
    const Track* track = at.track();
    const bool captured = track != nullptr && track->pixel && track->sample;
    const Tiling tiling =
        captured ? tiling_around(*at.capture(), *track) : tiling_over(region, picture.frame.samples);
    const LaunchGrid grid(tiling.shape);
    const std::optional<LaunchGrid::Place> place = typed_place(grid, block, thread);
    if (!place)
        return {(captured ? QString("Sample %1's launch").arg(*track->sample) : "The render") + " has " +
                shape_text(tiling.shape) + "."};

    const Pixel offset = offset_in_launch(tiling.shape, *place);
    const Pixel pixel{tiling.origin.x + offset.x, tiling.origin.y + offset.y};
    const QString where = QString("%1, %2").arg(pixel.x).arg(pixel.y);
    if (!region.contains(pixel.x, pixel.y))
        return {"That thread is idle: pixel " + where + " is outside the render."};
    const auto layer = static_cast<int>(coordinates(place->block, tiling.shape.grid)[2]);
    Landing landing;
    if (numbers_in(block).size() != 2)
        landing.sample = tiling.first_sample + layer;
    else if (captured)
        landing.sample = track->sample;
    return {"Pixel " + where + (landing.sample ? QString(", sample %1").arg(*landing.sample) : QString()),
            [this, pixel, landing] { session_.pick(pixel, landing); }};
}

} // namespace raystack::gui
