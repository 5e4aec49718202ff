#pragma once

#include "fields/controls.h"

#include <QPointer>

#include <functional>
#include <string>
#include <vector>

namespace raystack::gui {

struct Option {
    std::string key;
    std::string text;
};

/// Looks like a combo box, but asks for its options only when it is opened, and lets them be searched.
class Chooser : public ChoiceBox {
    Q_OBJECT
public:
    Chooser(const QString& id, std::function<std::vector<Option>()> options);

    void show_choice(const Option& option, const QIcon& icon = {});
    void showPopup() override;
    void hidePopup() override;

Q_SIGNALS:
    void chosen(const std::string& key);

private:
    std::function<std::vector<Option>()> options_;
    std::string key_;
    QPointer<QWidget> popup_;
};

} // namespace raystack::gui
