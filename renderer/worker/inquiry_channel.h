#pragma once

#include "render/gather.h"
#include "render/scan.h"
#include "support/stopwatch.h"
#include "worker/compare_job.h"
#include "worker/render_channel.h"

#include <deque>

namespace raystack {

/// Answers questions about the render, in the order of their asking. What covers the whole frame, as
/// a scan does, comes after all the rest.
class InquiryChannel {
public:
    /// The newest scene, as a value and on the device.
    struct Subject {
        const Scene& scene;
        std::shared_ptr<const ResidentScene> resident;
    };

    InquiryChannel(Connection& connection, Device& device, const RenderChannel& render)
        : connection_(connection), device_(device), render_(render) {}

    void add(const protocol::Inquire& inquiry);
    void withdraw(std::uint64_t request);
    /// Drops those about other revisions, unanswered.
    void keep_only(protocol::Revision revision);

    bool busy() const { return !jobs_.empty(); }
    /// One short piece of work. There must be some.
    void step(const Subject& subject);

private:
    using Answer = protocol::Answered::Answer;
    struct Job {
        protocol::Inquire inquiry;
        std::unique_ptr<Scan> scan;
        std::unique_ptr<Gather> gather;
        std::unique_ptr<CompareJob> comparison;
    };

    // Each gives the last answer, or nothing while there is more to do.
    std::optional<Answer> work(Job& job, const Subject& subject, const protocol::CapturePixel& question);
    std::optional<Answer> work(Job& job, const Subject& subject, const protocol::AskWarp& question);
    std::optional<Answer> work(Job& job, const Subject& subject, const protocol::AskMiss& question);
    std::optional<Answer> work(Job& job, const Subject& subject, const protocol::AskScan& question);
    std::optional<Answer> work(Job& job, const Subject& subject, const protocol::AskOutliers& question);
    std::optional<Answer> work(Job& job, const Subject& subject, const protocol::AskLayer& question);
    /// Any of the comparisons.
    template <class Question>
    std::optional<Answer> work(Job& job, const Subject& subject, const Question& question);

    /// "cpu" or "cuda": the worker's own, or the other, which is opened when it is first needed.
    Device& device_of(const std::string& kind);

    Connection& connection_;
    Device& device_;
    const RenderChannel& render_;
    std::unique_ptr<Device> other_device_;
    std::shared_ptr<const ResidentScene> on_host_; ///< for misses; kept for its assets
    std::deque<Job> jobs_;
    Stopwatch since_report_;
};

/// The bytes of the capture.
std::string answer_capture(Device& device, const ResidentScene& scene, const Render& render,
                           const protocol::CapturePixel& request);

} // namespace raystack
