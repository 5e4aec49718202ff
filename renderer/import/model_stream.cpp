#include "import/model_stream.h"

#include "scene/parameters.h"

namespace raystack {
namespace {

struct StreamEnded {};

/// Each `pass` writes its argument or fills it in, so one description serves both directions.
class Passage {
public:
    Passage(std::FILE* file, bool writing) : file_(file), writing_(writing) {}

    template <class... Part>
    void operator()(Part&... parts) {
        (pass(parts), ...);
    }

private:
    void pass_bytes(void* data, std::size_t size) {
        if (size > 0 &&
            (writing_ ? std::fwrite(data, 1, size, file_) : std::fread(data, 1, size, file_)) != size)
            throw StreamEnded{};
    }

    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void pass(Plain& value) {
        pass_bytes(&value, sizeof value);
    }

    template <class List>
        requires requires(List list) { list.resize(0); }
    void pass(List& list) {
        std::size_t size = list.size();
        pass(size);
        list.resize(size);
        if constexpr (std::is_trivially_copyable_v<typename List::value_type>)
            pass_bytes(list.data(), size * sizeof list[0]);
        else
            for (auto& item : list) pass(item);
    }

    void pass(std::filesystem::path& path) {
        std::string text = path.string();
        pass(text);
        path = text;
    }

    template <class Owner>
    void pass_parameters(Owner& owner) {
        for (const Parameter<Owner>& declared : parameters<Owner>()) {
            ParameterValue value = declared.get(owner);
            std::visit(*this, value);
            if (!writing_) declared.assign(owner, value);
        }
    }

    template <class Item>
        requires requires(Item item) { item.id; }
    void pass(Item& item) {
        pass(item.id);
        pass_parameters(item);
        if constexpr (std::is_same_v<Item, Node>) (*this)(item.transform, item.light, item.camera);
    }

    void pass(MeshData& mesh) {
        (*this)(mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors,
                mesh.triangles, mesh.slots);
    }

    void pass(MeshAsset& asset) {
        MeshData received;

        pass(asset ? const_cast<MeshData&>(asset->data) : received); // which writing leaves alone
        if (!received.triangles.empty()) asset = share(std::move(received));
    }

    void pass(Model& model) {
        Scene& scene = model.opened.scene;
        pass_parameters(scene.settings);
        pass_parameters(scene.environment);
        (*this)(scene.textures, scene.materials, scene.meshes, scene.nodes, model.opened.inventory,
                model.opened.warnings, model.meshes, model.images);
        for (Mesh& mesh : scene.meshes) mesh.asset = model.meshes.at(mesh.index);
    }

    std::FILE* file_;
    bool writing_;
};

void pass_reading(Passage passage, Reading& reading) {
    const auto* error = std::get_if<InputError>(&reading);
    bool failed = error != nullptr;
    passage(failed);
    if (!failed) return passage(std::get<Model>(reading));

    std::string cause = error != nullptr ? error->cause() : "";
    std::optional<int> line = error != nullptr ? error->line() : std::nullopt;
    passage(cause, line);
    reading = InputError(cause, {}, line);
}

} // namespace

void send_reading(Reading reading, std::FILE* out) {
    pass_reading({out, true}, reading);
    std::fflush(out);
}

std::optional<Reading> receive_reading(std::FILE* in) try {
    Reading reading;
    pass_reading({in, false}, reading);
    return reading;
} catch (const StreamEnded&) {
    return std::nullopt;
}

} // namespace raystack
