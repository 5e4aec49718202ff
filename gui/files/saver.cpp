#include "files/saver.h"

#include "files/file_names.h"
#include "files/files.h"
#include "format/json_tree.h"
#include "format/scene_file.h"
#include "model/session.h"
#include "support/file.h"

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

/// Under a name that was free. It is beside the real file, so that its relative paths still hold.
fs::path back_up(const fs::path& path, std::string_view text) {
    const fs::path real = fs::canonical(path);
    for (int number = 1;; ++number) {
        fs::path copy = real;
        copy.replace_extension(number == 1 ? ".backup.rscene"
                                           : ".backup-" + std::to_string(number) + ".rscene");
        if (fs::exists(fs::symlink_status(copy))) continue;
        write_file(copy, text);
        return copy;
    }
}

struct SaveJob {
    fs::path path;
    SharedScene scene;
    Saver::Stranger stranger;
    Fingerprint known;    ///< empty unless `path` is the document's file
    Fingerprint accepted; ///< likewise
};

struct Written {
    Fingerprint fingerprint;
    QString remark;
};

/// Nothing if a stranger is refused.
std::optional<Written> carry_out(const SaveJob& job) {
    const std::string text = encode_scene_file(job.path, *job.scene);
    require_writable(job.path);
    Written written{fingerprint_of(text)};
    if (fs::exists(job.path)) {
        const std::string old = read_file(job.path);
        const Fingerprint found = fingerprint_of(old);
        const bool strange = found != job.known && found != written.fingerprint;
        if (strange && found != job.accepted && job.stranger == Saver::Stranger::Refuse) return {};
        const bool changed = strange && !job.known.isEmpty();
        if (changed || (!old.empty() && !is_plain_json(old)))
            written.remark =
                QString(changed ? "%1 had changed on disk. That version is kept as %2."
                                : "Saving drops the comments in %1. The version that has them is kept as %2.")
                    .arg(name_of_file(job.path), name_of_file(back_up(job.path, old)));
    }
    write_file(job.path, text);
    return written;
}

} // namespace

bool Saver::needs_name() const {
    return role_of(session_.document().path()) != FileRole::Scene || session_.files().opener.bundled();
}

void Saver::save(const fs::path& path, Stranger stranger, const std::function<void(Result)>& done) {
    Document& document = session_.document();
    Files& files = session_.files();
    SaveJob job{path, document.committed_scene(), stranger};
    if (path == document.path()) {
        job.known = files.watch.known();
        job.accepted = files.watch.accepted();
    }
    const auto end = [this, done](Result result) {
        --under_way_;
        if (done) done(result);
    };
    const auto succeed = [this, &document, &files, path, state = document.state()](const Written& written) {
        if (document.mark_saved(state, path)) {
            files.opener.forget_origin();
            files.watch.follow(written.fingerprint);
        }
        files.recent.add(path);
        emit session_.saved(path);
        if (!written.remark.isEmpty()) emit session_.warned(written.remark);
    };
    ++under_way_;
    files.disk.run(
        [job, succeed, end] {
            return [succeed, end, written = carry_out(job)] {
                if (written) succeed(*written);
                end(written ? Result::Saved : Result::Refused);
            };
        },
        [this, end](const Failure& failure) {
            emit session_.failed(failure);
            end(Result::Failed);
        });
}

void Saver::write(const fs::path& path, const Encoder& encode) {
    session_.files().disk.run(
        [this, path, encode] {
            write_file(path, encode());
            return [this, path] { emit session_.saved(path); };
        },
        [this](const Failure& failure) { emit session_.failed(failure); });
}

} // namespace raystack::gui
