#include "find/layers.h"

#include "find/map_colour.h"
#include "style/text.h"

namespace raystack::gui {

namespace {

QImage image_in_false_colour(const Layer& layer, const Legend& legend, const QImage& picture = {}) {
    std::vector<Srgb8> backdrop;
    for (int y = 0; picture.size() == QSize(layer.width, layer.height) && y < layer.height; ++y) {
        for (int x = 0; x < layer.width; ++x) {
            const QRgb rgb = picture.pixel(x, y);
            backdrop.push_back({static_cast<std::uint8_t>(qRed(rgb)), static_cast<std::uint8_t>(qGreen(rgb)),
                                static_cast<std::uint8_t>(qBlue(rgb))});
        }
    }
    const std::vector<Srgb8> colours = colours_over(layer, legend, backdrop);
    return QImage(colours.front().data(), layer.width, layer.height, qsizetype{3} * layer.width,
                  QImage::Format_RGB888)
        .convertToFormat(QImage::Format_RGB32);
}

} // namespace

Layers::Layers(Session& session, Reference& reference, QObject* parent)
    : QObject(parent), session_(session), reference_(reference) {
    connect(&session.render(), &LiveRender::changed, this, &Layers::follow_render);
    connect(&session.document(), &Document::replaced, this, &Layers::close);
    connect(&session.program(), &Program::started, this, &Layers::close);
    connect(&reference, &Reference::opened, this, &Layers::show_difference);
    connect(&reference, &Reference::changed, this, [this] {
        if (!difference_) return;
        if (const auto outcome = reference_.outcome())
            return paint([outcome] { return outcome->difference; });
        painted_.reset();
        tell(reference_.status());
    });
}

QString Layers::obstacle(const LayerSpec& spec) const {
    if (session_.document().scene()) return {};
    if (!session_.program().active() || !session_.picture())
        return "Open a scene, or debug a program, first.";
    const bool built_in =
        spec.source == LayerSpec::Source::BvhCost || spec.source == LayerSpec::Source::Variance;
    return built_in ? "Only the built-in renderer measures this." : "";
}

void Layers::show(const LayerSpec& spec, std::string terms) {
    if (!spec_ || spec_->name != spec.name || spec_->source != spec.source) logarithmic_.reset();
    spec_ = spec;
    terms_ = std::move(terms);
    difference_ = false;
    begin();
    tell("Gathering…");
    session_.program().active() ? gather_in_program() : follow_render();
}

void Layers::show_difference() {
    spec_.reset();
    difference_ = true;
    logarithmic_.reset();
    begin();
    if (const auto outcome = reference_.outcome()) paint([outcome] { return outcome->difference; });
    tell({});
}

void Layers::show_map(Map map) {
    close();
    map_ = std::move(map);
    errands_.run([this, era = era_, layer = map_->layer, legend = map_->legend,
                  picture = session_.picture() ? session_.picture()->shown : QImage()] {
        return [this, era, painted = Painted{layer, legend, image_in_false_colour(*layer, legend, picture)}] {
            if (era != era_) return;
            painted_ = painted;
            tell({});
        };
    });
    tell({});
}

void Layers::close() {
    spec_.reset();
    difference_ = false;
    painted_.reset();
    begin();
    tell({});
}

void Layers::set_logarithmic(bool logarithmic) {
    logarithmic_ = logarithmic;
    if (painted_) paint([layer = painted_->layer] { return layer; });
}

QString Layers::title() const {
    if (map_) return map_->title;
    return spec_ ? shown_text(title_of(*spec_)) : "Distance from the reference";
}

QString Layers::text_at(Pixel pixel) const {
    const Layer& layer = *painted_->layer;
    if (!map_) return shown_text(layer.text_at(pixel));
    const std::size_t index = layer.index_of(pixel);
    return layer.present[index] != 0 ? map_->readout(layer.values[index][0]) : map_->nothing;
}

void Layers::begin() {
    inquirer_.drop();
    if (std::exchange(map_, {})) painted_.reset();
    revision_ = 0;
    ++era_;
}

void Layers::follow_render() {
    if (!spec_ || !inquirer_.can_ask_worker()) return;
    const LiveRender& render = session_.render();
    const int samples = render.picture()->frame.samples;
    const bool has_grown =
        render.state() == RenderState::Running ? samples >= 2 * samples_ : samples != samples_;
    if (revision_ == render.revision() && !(spec_->source == LayerSpec::Source::Variance && has_grown))
        return;
    revision_ = render.revision();
    samples_ = samples;
    inquirer_.ask_worker(protocol::AskLayer{*spec_}, [this](const Reply& reply) {
        const auto* layer = reply.as<Layer>();
        if (layer == nullptr) return tell(refusal_in(reply));
        paint([message = reply.message, layer] { return std::shared_ptr<const Layer>(message, layer); });
    });
}

void Layers::gather_in_program() {
    inquirer_.ask_program(gathering_terms(*spec_) + terms_, [this](const SharedCapture& run) {
        if (!run || !session_.picture()) return tell("The program's run gave nothing.");
        if (run->capture.dropped > 0)
            emit session_.warned("The layer is incomplete: the program recorded more than its buffer holds.");
        const Exhibit& exhibit = session_.exhibit();
        const auto grid = exhibit.grid() != nullptr ? std::optional(*exhibit.grid()) : std::nullopt;
        const bool flipped = exhibit.across_flip({}) != Pixel{};
        paint([run, grid, flipped, size = session_.picture()->size] {
            const Capture& capture = run->capture;
            auto layer = std::make_shared<Layer>(Layer::blank(size.width(), size.height()));
            add_gathered(*layer, capture, [&](const Track& track) -> std::optional<Pixel> {
                if (grid)
                    return capture.launches[track.thread.launch] == grid->shape()
                               ? grid->pixel_of({track.thread.block, track.thread.thread})
                               : std::nullopt;
                return track.pixel && flipped ? Pixel{track.pixel->x, size.height() - 1 - track.pixel->y}
                                              : track.pixel;
            });
            return layer;
        });
    });
}

void Layers::paint(std::function<std::shared_ptr<const Layer>()> make) {
    errands_.run([this, era = era_, make = std::move(make), spec = spec_.value_or(LayerSpec{}),
                  logarithmic = logarithmic_] {
        Painted painted{make()};
        painted.legend = legend_for(*painted.layer, spec, logarithmic);
        painted.image = image_in_false_colour(*painted.layer, painted.legend);
        return [this, era, painted,
                notice = painted.layer->empty() ? "Nothing to show: " + shown_text(why_empty(spec)) + "."
                                                : QString()] {
            if (era != era_) return;
            painted_ = painted;
            tell(notice);
        };
    });
}

void Layers::tell(const QString& notice) {
    notice_ = notice;
    emit changed();
}

} // namespace raystack::gui
