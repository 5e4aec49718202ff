#pragma once

#include "fields/chooser.h"
#include "fields/value_field.h"

namespace raystack::gui {

/// Chooses one item of the scene, or none. It offers only what would leave the scene valid: a camera to look
/// through, a parent that makes no cycle.
class ReferenceField : public ValueField {
public:
    explicit ReferenceField(const Binding& bound);
    void interrupt() override { chooser_->hidePopup(); }

private:
    void follow_state() override;
    std::vector<Option> options() const;
    Option nothing() const;

    Chooser* chooser_;
};

} // namespace raystack::gui
