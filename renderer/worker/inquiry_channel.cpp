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
    const auto is_scan = [](const Job& job) {
        return std::holds_alternative<protocol::AskScan>(job.inquiry.question);
    };
    jobs_.insert(std::ranges::find_if(jobs_, is_scan), {inquiry});
}

void InquiryChannel::withdraw(std::uint64_t request) {
    std::erase_if(jobs_, [&](const Job& job) { return job.inquiry.request == request; });
}

void InquiryChannel::keep_only(protocol::Revision revision) {
    std::erase_if(jobs_, [&](const Job& job) { return job.inquiry.revision != revision; });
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
    if (device_.kind() != "cpu" && !host_) host_ = open_device(DeviceChoice::Cpu);
    if (host_) on_host_ = host_->load(subject.scene);
    return nearest_miss(subject.scene, host_ ? *on_host_ : *subject.resident, question.ray,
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
