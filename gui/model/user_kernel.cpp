#include "model/user_kernel.h"

#include "files/file_names.h"
#include "format/kernel_file.h"
#include "scene/kernel_choice.h"
#include "support/error.h"
#include "support/file.h"

#include <QRegularExpression>

#include <utility>

namespace raystack::gui {

UserKernel::UserKernel(Document& document) : document_(document) {
    connect(&watch_, &SourceWatch::changed, this, &UserKernel::changed);
}

/// A reload applies the command line's flags again, but they agreed only to the file that was named then.
void UserKernel::take_from(Scene& scene, Origin origin) {
    Kernel& kernel = scene.kernel;
    if (std::exchange(kernel.allowed, false) && origin == Origin::Opened) agreed_files_.insert(kernel.file);
    if (origin != Origin::Reloaded) declined_.clear();
    packed_ = origin == Origin::Capture ? kernel.asset : nullptr;
    packed_file_ = kernel.file;
    kernel.asset.reset();
}

SharedScene UserKernel::attach(const SharedScene& scene) {
    used_ = scene && scene->settings.integrator == Integrator::Kernel;
    file_ = used_ ? scene->kernel.file : "";
    watch_.follow(packed() ? "" : file_);
    if (!used_) return scene;

    Scene attached = *scene;
    attached.kernel.allowed = standing() == Standing::Agreed;
    attached.kernel.asset = attached.kernel.allowed ? sources() : nullptr;
    if (!attached.kernel.allowed) {
        attached.settings.integrator = Integrator::Path;
        attached.kernel.values.clear();
    }
    return std::make_shared<const Scene>(std::move(attached));
}

UserKernel::Standing UserKernel::standing() const {
    if (!used_) return Standing::Unused;
    if (file_.empty()) return Standing::Unnamed;
    if (packed() ? agreed_packs_.contains(packed_->hash) : agreed_files_.contains(file_))
        return Standing::Agreed;
    return file_ == declined_ ? Standing::Declined : Standing::Unasked;
}

void UserKernel::use(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::absolute(file, ignored).lexically_normal();
    agreed_files_.insert(whole);
    if (whole == packed_file_) packed_.reset();
    document_.edit("Use " + name_of_file(whole), [&](Scene& scene) {
        if (scene.kernel.file != whole) scene.kernel.values.clear();
        use_kernel(scene, whole);
    });
    emit changed();
    emit chosen();
}

void UserKernel::agree() {
    if (file_.empty()) return;
    if (packed())
        agreed_packs_.insert(packed_->hash);
    else
        agreed_files_.insert(file_);
    emit changed();
    emit chosen();
}

void UserKernel::decline() {
    declined_ = file_;
    emit changed();
}

bool is_kernel_file(const std::filesystem::path& file) try {
    if (extension_of(file) != ".cu") return false;
    QString text;
    const KernelFiles files = read_kernel_files(file);
    for (const SourceFile& source : files.sources->data.files)
        text += QString::fromStdString(source.text) + '\n';
    const auto has = [&](const char* pattern) { return text.contains(QRegularExpression(pattern)); };
    return has(R"(#\s*include\s*[<"]raystack/kernel\.h[>"])") && has(R"(\bintegrate\s*\()") &&
           !has(R"(\bint\s+main\s*\()");
} catch (const InputError&) {
    return false;
}

} // namespace raystack::gui
