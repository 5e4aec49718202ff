#include "files/asset_loader.h"

#include "edit/relink.h"
#include "files/file_names.h"
#include "model/session.h"
#include "style/text.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {

AssetLoader::AssetLoader(Session& session, const std::filesystem::path& worker_program)
    : session_(session), reading_(worker_program) {
    review_timer_.setSingleShot(true);
    connect(&review_timer_, &QTimer::timeout, this, &AssetLoader::review);
    connect(&reading_, &Reading::cancelled, this, [this] { give_up("loading was cancelled"); });
    connect(&session.document(), &Document::edited, this, &AssetLoader::follow);
    connect(&session.document(), &Document::replaced, this, [this] {
        reading_.cancel();
        library_ = {};
        causes_.clear();
        retrying_.clear();
        reported_.clear();
        list_missing();
        review_timer_.start();
    });
}

void AssetLoader::note_failures(const Scene& scene, const std::vector<UnreadableFile>& unreadable) {
    std::map<std::string, std::string> by_file;
    for (const auto& [file, cause] : unreadable) {
        by_file.emplace(file, cause);
        reported_.insert(cause);
    }
    for (const AssetSource& source : lacking_assets(scene)) {
        const auto known = by_file.find(source.file);
        causes_[source] = known != by_file.end() ? known->second : source.file + ": it holds nothing to show";
    }
    review_timer_.start();
}

void AssetLoader::retry() {
    for (const auto& [source, cause] : causes_) retrying_.insert(source);
    review_timer_.start();
}

void AssetLoader::relink(const std::filesystem::path& lost, const std::filesystem::path& found) {
    std::vector<std::filesystem::path> others;
    others.reserve(missing_.size());
    for (const UnreadableFile& entry : missing_) others.push_back(entry.file);
    searches_.run([this, lost, found, others] {
        return [this, lost, moves = find_moves(lost, found, others)] {
            const QString what = moves.size() == 1 ? name_of_file(lost) : counted(moves.size(), "file");
            session_.document().edit("Relink " + what, [&](Scene& scene) { raystack::relink(scene, moves); });
            for (const auto& [from, to] : moves)
                if (from != to) emit session_.noted("Relinked " + from_path(from) + " to " + from_path(to));
            retry();
        };
    });
}

void AssetLoader::follow(const SceneDelta& delta) {
    if (delta.meshes.empty() && delta.textures.empty() && !delta.environment) return;
    for (const Listed<Mesh>& mesh : delta.meshes.before) library_.remember(mesh.item);
    for (const Listed<Texture>& texture : delta.textures.before) library_.remember(texture.item);
    if (delta.environment) library_.remember(delta.environment->before);
    review_timer_.start();
}

void AssetLoader::review() {
    Document& document = session_.document();
    if (!document.scene()) return;
    std::set<AssetSource> lacking = lacking_assets(*document.scene());
    if (!lacking.empty()) library_.remember(*document.scene());
    if (std::erase_if(lacking, [&](const AssetSource& source) { return library_.has(source); }) > 0)
        document.supply([&](Scene& scene) { library_.fill(scene); });

    std::erase_if(causes_, [&](const auto& entry) { return !lacking.contains(entry.first); });
    list_missing();
    if (reading_.file()) return;
    std::erase_if(lacking, [&](const AssetSource& source) {
        return causes_.contains(source) && !retrying_.contains(source);
    });
    retrying_.clear();
    if (!lacking.empty()) load(lacking);
}

void AssetLoader::load(const std::set<AssetSource>& sources) {
    loading_ = sources;
    const auto wanted = [&](const AssetSource& source) { return sources.contains(source); };
    reading_.start(
        {.scene = std::make_shared<const Scene>(items_to_load(*session_.document().scene(), wanted))},
        [this](const Loaded& loaded) {
            for (const UnreadableFile& failure : loaded.unreadable) report(failure.cause);
            library_.remember(loaded.scene);
            note_failures(loaded.scene, loaded.unreadable);
            review(); // while `loaded` keeps the assets alive
        },
        [this](const Failure& failure) {
            const std::string cause = message_of(failure).toStdString();
            report(cause);
            give_up(cause);
        });
}

void AssetLoader::give_up(const std::string& cause) {
    for (const AssetSource& source : std::exchange(loading_, {}))
        causes_[source] = source.file + ": " + cause;
    review_timer_.start();
}

void AssetLoader::report(const std::string& message) {
    if (reported_.insert(message).second) emit session_.warned(QString::fromStdString(message));
}

void AssetLoader::list_missing() {
    std::map<std::string, std::string> by_file;
    for (const auto& [source, cause] : causes_)
        if (!source.file.empty()) by_file.emplace(source.file, cause);
    std::vector<UnreadableFile> missing;
    missing.reserve(by_file.size());
    for (const auto& [file, cause] : by_file) missing.push_back({file, cause});
    if (std::exchange(missing_, missing) != missing) emit missing_changed();
}

} // namespace raystack::gui
