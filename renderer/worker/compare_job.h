#pragma once

#include "device/device.h"
#include "protocol/messages.h"

namespace raystack {

/// A comparison that the editor asked for, in short pieces. It never waits long for a compiler.
class CompareJob {
public:
    using Answer = protocol::Answered::Answer;

    virtual ~CompareJob() = default;

    /// The answer, or nothing while there is more to do. Throws InputError if a side does not compile.
    std::optional<Answer> step();

    std::string stage() const { return builds_.empty() ? work_stage() : "Compiling"; }
    /// From 0 to 1, of that stage.
    virtual double progress() const { return 0; }

protected:
    /// The work starts once all that is awaited is compiled.
    void await(Device& device, const std::shared_ptr<const ResidentScene>& scene, Use use);

private:
    struct AwaitedBuild {
        Device* device;
        std::shared_ptr<const ResidentScene> scene;
        Use use;
    };

    virtual std::optional<Answer> work() = 0;
    virtual std::string work_stage() const = 0;

    std::vector<AwaitedBuild> builds_;
};

std::unique_ptr<CompareJob> make_compare_job(Device& a, Device& b, const Scene& scene,
                                             const protocol::AskChanges& question);
std::unique_ptr<CompareJob> make_compare_job(Device& a, Device& b, const Scene& scene,
                                             const protocol::AskCause& question);
std::unique_ptr<CompareJob> make_compare_job(Device& device, const Scene& scene,
                                             const protocol::AskBias& question);

} // namespace raystack
