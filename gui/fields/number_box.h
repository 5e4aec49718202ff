#pragma once

#include "fields/key_capture.h"
#include "fields/number_text.h"
#include "fields/scrub.h"
#include "fields/text_box.h"

namespace raystack::gui {

/// One number, or one component of a vector: drag it sideways to scrub, or click it to type.
class NumberBox : public TextBox {
    Q_OBJECT
public:
    NumberBox(const QString& id, const Declaration& declared);

    /// Tells the components of a vector apart.
    void mark(QChar letter, const QColor& color);
    void show_number(double number);

    /// Ends typing or a drag, with no edit.
    void interrupt();

Q_SIGNALS:
    /// In range or not.
    void number_entered(double number);
    void garbage_entered(const QString& text);
    void scrubbed(double number);
    void scrub_ended(bool kept);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void end_drag(bool keep);
    /// With as many decimals as fit.
    QString text_within(int room) const;

    const Declaration& declared_;
    NumberFormat format_;
    double number_ = 0;
    QChar letter_;
    QColor color_;
    std::optional<double> pointer_x_; ///< while the button is down
    std::optional<Scrub> scrub_;      ///< once it has moved far enough
    std::optional<KeyCapture> keys_;
};

} // namespace raystack::gui
