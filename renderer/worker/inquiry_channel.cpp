#include "worker/inquiry_channel.h"

#include "capture/capture_file.h"
#include "render/fireflies.h"
#include "render/miss.h"
#include "render/replay.h"
#include "support/error.h"

#include <algorithm>

namespace raystack {

std::string answer_capture(Device& device, const ResidentScene& scene, const Render& render,
                           const protocol::CapturePixel& request) {
    const Pixel pixel{request.x, request.y};
    return encode_capture(replay_pixel(device, scene, render.launches_of(pixel, request.samples),
                                       {pixel, request.first_detail, request.detail_count},
                                       request.displayed));
}

void InquiryChannel::add(const protocol::Inquire& inquiry) {
    const auto is_long = [](const Job& job) {
        const protocol::Inquire::Question& question = job.inquiry.question;
        return std::holds_alternative<protocol::AskScan>(question) ||
               std::holds_alternative<protocol::AskChanges>(question) ||
               std::holds_alternative<protocol::AskBias>(question);
    };
    jobs_.insert(std::ranges::find_if(jobs_, is_long), {inquiry});
}

void InquiryChannel::withdraw(std::uint64_t request) {
    std::erase_if(jobs_, [&](const Job& job) { return job.inquiry.request == request; });
}

void InquiryChannel::keep_only(protocol::Revision revision) {
    std::erase_if(jobs_, [&](const Job& job) { return job.inquiry.revision != revision; });
}

Device& InquiryChannel::device_of(const std::string& kind) {
    if (kind == device_.kind()) return device_;
    try {
        if (!other_device_)
            other_device_ = open_device(kind == "cuda" ? DeviceChoice::Cuda : DeviceChoice::Cpu);
    } catch (const DeviceError& error) {
        throw InputError(error.cause()); // the worker's own device is unharmed
    }
    return *other_device_;
}

template <class Question>
auto InquiryChannel::work(Job& job, const Subject& subject, const Question& question)
    -> std::optional<Answer> {
    if (!job.comparison) {
        if constexpr (std::is_same_v<Question, protocol::AskBias>)
            job.comparison = make_compare_job(device_, subject.scene, question);
        else
            job.comparison =
                make_compare_job(device_, device_of(question.other.device), subject.scene, question);
    }
    if (std::optional<Answer> answer = job.comparison->step()) return answer;
    if (since_report_.seconds() > 0.1) {
        connection_.send(protocol::Answered{job.inquiry.request, std::min(job.comparison->progress(), 0.999),
                                            protocol::Working{job.comparison->stage()}});
        since_report_ = {};
    }
    return {};
}

void InquiryChannel::step(const Subject& subject) {
    Job& job = jobs_.front();
    std::optional<Answer> answer;
    try {
        answer = std::visit([&](const auto& question) { return work(job, subject, question); },
                            job.inquiry.question);
    } catch (const InputError& error) {
        answer = protocol::Refusal{error.cause()};
    }
    if (!answer) return;
    connection_.send(protocol::Answered{job.inquiry.request, 1, std::move(*answer)});
    jobs_.pop_front();
}

auto InquiryChannel::work(Job& job, const Subject& subject, const protocol::CapturePixel& question)
    -> std::optional<Answer> {
    return protocol::CaptureBytes{answer_capture(
        device_, *subject.resident, render_.render_behind(job.inquiry.revision, question.samples), question)};
}

auto InquiryChannel::work(Job& job, const Subject& subject, const protocol::AskWarp& question)
    -> std::optional<Answer> {
    const Render& render = render_.render_behind(job.inquiry.revision, 1);
    const std::vector<Launch> launches = render.launches_of(question.pixel, render.schedule().samples());
    return protocol::CaptureBytes{
        encode_capture(replay_warp(device_, *subject.resident, launches, question.pixel, question.sample))};
}

auto InquiryChannel::work(Job& /*job*/, const Subject& subject, const protocol::AskMiss& question)
    -> std::optional<Answer> {
    const std::vector<Node>& nodes = subject.scene.nodes;
    const auto node = std::ranges::find(nodes, question.node, &Node::id);
    if (node == nodes.end()) throw InputError("the scene has no such object");
    if (device_.kind() != "cpu") on_host_ = device_of("cpu").load(subject.scene);
    return nearest_miss(subject.scene, on_host_ ? *on_host_ : *subject.resident, question.ray,
                        node - nodes.begin());
}

auto InquiryChannel::work(Job& job, const Subject& subject, const protocol::AskScan& /*question*/)
    -> std::optional<Answer> {
    if (!job.scan) job.scan = std::make_unique<Scan>(device_, subject.resident);
    job.scan->step();
    const Schedule& schedule = job.scan->schedule();
    if (schedule.finished()) return job.scan->findings();
    if (since_report_.seconds() > 0.25) {
        connection_.send(protocol::Answered{job.inquiry.request, schedule.progress(), job.scan->findings()});
        since_report_ = {};
    }
    return {};
}

auto InquiryChannel::work(Job& job, const Subject& subject, const protocol::AskOutliers& /*question*/)
    -> std::optional<Answer> {
    return explained_outliers(device_, *subject.resident,
                              render_.render_behind(job.inquiry.revision, 1).sums());
}

auto InquiryChannel::work(Job& job, const Subject& subject, const protocol::AskLayer& question)
    -> std::optional<Answer> {
    if (question.spec.source == LayerSpec::Source::Variance)
        return variance_layer(subject.resident->settings,
                              render_.render_behind(job.inquiry.revision, 1).sums());
    if (!job.gather) job.gather = std::make_unique<Gather>(device_, subject.resident, question.spec);
    job.gather->step();
    if (!job.gather->schedule().finished()) return {};
    return job.gather->layer();
}

} // namespace raystack
