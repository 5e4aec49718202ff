#include "kernel/kernel_panel.h"

#include "fields/controls.h"
#include "files/file_names.h"
#include "kernel/diagnostic_list.h"
#include "kernel/kernel_forms.h"
#include "look/source_panel.h"
#include "model/session.h"
#include "program/program_output.h"
#include "properties/page.h"
#include "style/text.h"
#include "window/action_lists.h"

#include <QPushButton>
#include <QVBoxLayout>

#include <utility>

namespace raystack::gui {
namespace {

std::pair<QString, Tone> state_of_kernel(Session& session) {
    using enum UserKernel::Standing;
    const BuildState& build = session.render().build();
    const UserKernel::Standing standing = session.kernel().standing();
    if (build.compiling()) return {"Compiling…", Tone::Normal};
    if (build.fault()) return {"Stopped: " + build.cause(), Tone::Bad};
    if (build.failed()) return {"It did not compile.", Tone::Bad};
    if (standing == Unnamed) return {"Make a new kernel, or choose a .cu file.", Tone::Warning};
    if (standing == Unasked || standing == Declined)
        return {"It has not been compiled or run. The path tracer renders in its place.", Tone::Warning};
    if (const std::optional<BuildReport>& report = build.report())
        return {report->cached ? QString("Loaded from the cache.")
                               : QString("Compiled in %1 s.").arg(report->seconds, 0, 'f', 1),
                Tone::Good};
    if (standing == Agreed) return {"Not compiled yet.", Tone::Dim};
    return {"A kernel is an integrator of your own, which reruns as you save it.", Tone::Dim};
}

class KernelPage : public Page {
public:
    KernelPage(Session& session, const QWidget& window, SourcePanel& source)
        : Page(session.document()), session_(session), name_(new Label("kernel_name")),
          state_(new Label("kernel_state")), diagnostics_(new DiagnosticList),
          allow_(make_button(window, "kernel.allow", "Allow It to Run")), holder_(new QWidget),
          hint_(make_note("kernel_hint")), build_(new BuildForm(document())),
          printed_(new Section("Compiler Output")), output_(new ProgramOutput) {
        name_->allow_clipping();
        state_->setWordWrap(true);
        state_->allow_clipping();
        Section* head = add(new Section);
        head->add_wide(side_by_side({make_button(window, "kernel.new", "New from"),
                                     make_button(window, "kernel.choose", "Choose…"),
                                     make_button(window, "kernel.edit", "Edit")}));
        for (QWidget* widget : std::initializer_list<QWidget*>{name_, state_, allow_, diagnostics_, hint_})
            head->add_wide(widget);
        (new QVBoxLayout(add(holder_)))->setContentsMargins({});
        add(build_);
        output_->setObjectName("compiler_output");
        output_->setLineWrapMode(QPlainTextEdit::NoWrap);
        output_->setFixedHeight(160);
        add(printed_)->add_wide(output_);

        connect(diagnostics_, &DiagnosticList::chosen, &source,
                [&source](const Diagnostic& chosen) { source.show_kernel_at(chosen.file, chosen.line); });
        connect(diagnostics_, &DiagnosticList::opened, &source, [&source](const Diagnostic& chosen) {
            source.show_kernel_at(chosen.file, chosen.line);
            source.open_in_editor();
        });
        connect(&session, &Session::shown_changed, this, &KernelPage::refresh);
        connect(&session.render(), &LiveRender::changed, this, &KernelPage::refresh);
    }

private:
    QString show_scene(const Scene& scene) override {
        const UserKernel& kernel = session_.kernel();
        const BuildState& build = session_.render().build();
        if (scene.settings.integrator != Integrator::Kernel)
            name_->setText(capitalised(build.subject().toStdString()) + ", built in");
        else if (kernel.file().empty())
            name_->setText("No file");
        else
            name_->setText(name_of_file(kernel.file()) + (kernel.packed() ? ", packed in the capture" : ""));
        name_->setToolTip(kernel.file().empty() ? "" : plain_tooltip(shown_text(kernel.file().string())));
        const auto [state, tone] = state_of_kernel(session_);
        state_->setText(state);
        state_->set_tone(tone);
        allow_->setVisible(kernel.stood_in_for() && kernel.sources());

        static const BuildReport none;
        const BuildReport& report = build.report() ? *build.report() : none;
        diagnostics_->show_diagnostics(report.diagnostics);
        printed_->setHidden(report.output.empty());
        if (report.output != shown_output_) {
            shown_output_ = report.output;
            output_->clear();
            output_->add(QString::fromStdString(report.output));
            output_->moveCursor(QTextCursor::Start);
        }
        const bool lacks_parameters = kernel.standing() == UserKernel::Standing::Agreed && report.succeeded &&
                                      report.parameters.empty();
        hint_->show_text(
            lacks_parameters
                ? "A line such as RS_PARAMETER(float, gain, 1, 0, 10, \"help\"); adds a field here."
                : "");
        show_parameters(build.parameters(), scene.kernel.values);
        build_->show_kernel(scene.kernel);
        return {};
    }

    void show_parameters(const std::vector<KernelParameter>& parameters, const KernelValues& values) {
        if (parameters_ == nullptr || parameters_->parameters() != parameters) {
            KernelParameterForm* old =
                std::exchange(parameters_, new KernelParameterForm(document(), parameters));
            holder_->layout()->addWidget(parameters_);
            if (old != nullptr) {
                old->hide(); // which ends any drag in it
                old->deleteLater();
            }
        }
        parameters_->show_values(values);
    }

    Session& session_;
    Label* name_;
    Label* state_;
    DiagnosticList* diagnostics_;
    QPushButton* allow_;
    QWidget* holder_;
    KernelParameterForm* parameters_ = nullptr;
    Label* hint_;
    BuildForm* build_;
    Section* printed_;
    ProgramOutput* output_;
    std::string shown_output_;
};

} // namespace

KernelPanel::KernelPanel(Session& session, const QWidget& window, SourcePanel& source)
    : ScenePanel(session.document(), "render it with an integrator of your own") {
    column().addWidget(new KernelPage(session, window, source));
}

} // namespace raystack::gui
