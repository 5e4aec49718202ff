#pragma once

#include "find/false_colour.h"
#include "find/inquirer.h"
#include "find/reference_image.h"

namespace raystack::gui {

/// The false-colour image that stands in for the picture, if any. It is made again after each edit.
class Layers : public QObject {
    Q_OBJECT

public:
    struct Painted {
        std::shared_ptr<const Layer> layer;
        Legend legend;
        QImage image;
    };

    /// A layer that is made elsewhere. It lies over the picture, which shows where it has nothing.
    struct Map {
        QString title, hint;
        std::shared_ptr<const Layer> layer;
        Legend legend;
        std::array<QString, 3> ticks; ///< the scale's left, middle and right
        std::function<QString(float)> readout;
        QString nothing; ///< the readout where it has no value
    };

    Layers(Session& session, Reference& reference, QObject* parent);

    /// Why that cannot be shown of the picture on screen. Empty if it can.
    QString obstacle(const LayerSpec& spec) const;
    /// `terms` narrow a program's run down to a launch.
    void show(const LayerSpec& spec, std::string terms = {});
    /// The same with other choices, of the same launch.
    void adjust(const LayerSpec& spec) { show(spec, terms_); }
    void show_difference();
    void show_map(Map map);
    void close();
    void set_logarithmic(bool logarithmic);

    const std::optional<LayerSpec>& spec() const { return spec_; }
    bool shows_difference() const { return difference_; }
    const std::optional<Map>& map() const { return map_; }
    bool is_open() const { return spec_ || difference_ || map_; }
    /// The last that was made stays until the next is.
    const std::optional<Painted>& painted() const { return painted_; }
    QString title() const;
    /// Of `painted`.
    QString text_at(Pixel pixel) const;
    /// That it is being made, or why it is empty.
    const QString& notice() const { return notice_; }

Q_SIGNALS:
    void changed();

private:
    void begin();
    void follow_render();
    void gather_in_program();
    void paint(std::function<std::shared_ptr<const Layer>()> make);
    void tell(const QString& notice);

    Session& session_;
    Reference& reference_;
    Inquirer inquirer_{session_};
    std::optional<LayerSpec> spec_;
    std::string terms_;
    bool difference_ = false;
    std::optional<Map> map_;
    std::optional<bool> logarithmic_;
    std::optional<Painted> painted_;
    QString notice_;
    protocol::Revision revision_ = 0; ///< that was last asked about,
    int samples_ = 0;                 ///< and how far it had come
    int era_ = 0;
    Errands errands_;
};

} // namespace raystack::gui
