// The plug-in. An error of MPI's own ends the job, as it does by default.
#include "cluster/post.h"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <list>
#include <map>
#include <set>
#include <thread>
#include <utility>

namespace raystack::cluster {
namespace {

/// MPI counts in ints, so a long letter goes in parts.
constexpr std::size_t largest_part = std::size_t{1} << 28;
enum Tag { LastPart, MoreFollows };

bool is_done(MPI_Request& request) {
    int done = 0;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done != 0;
}

class MpiPost final : public Post {
public:
    MpiPost() {
        int threading = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
        MPI_Comm_rank(MPI_COMM_WORLD, &place_.rank);
        MPI_Comm_size(MPI_COMM_WORLD, &place_.ranks);

        MPI_Comm node = MPI_COMM_NULL;
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, place_.rank, MPI_INFO_NULL, &node);
        MPI_Comm_rank(node, &place_.rank_on_node);
        MPI_Comm_size(node, &place_.ranks_on_node);
        MPI_Comm_free(&node);

        std::array<char, MPI_MAX_PROCESSOR_NAME> name{};
        int length = 0;
        MPI_Get_processor_name(name.data(), &length);
        place_.node.assign(name.data(), length);
    }

    const Place& place() const override { return place_; }

    void send(int to, std::shared_ptr<const std::string> bytes) override {
        std::string_view rest = *bytes;
        do {
            const std::string_view part = rest.substr(0, largest_part);
            rest.remove_prefix(part.size());
            MPI_Isend(part.data(), static_cast<int>(part.size()), MPI_BYTE, to,
                      rest.empty() ? LastPart : MoreFollows, MPI_COMM_WORLD,
                      &outgoing_.emplace_back(Outgoing{bytes}).request);
        } while (!rest.empty());
    }

    std::optional<Delivery> receive() override {
        move_along();
        std::set<int> awaited; // whose later parts must wait their turn
        for (auto part = incoming_.begin(); part != incoming_.end();) {
            if (awaited.contains(part->from) || !is_done(part->request)) {
                awaited.insert(part++->from);
                continue;
            }
            Incoming arrived = std::move(*part);
            part = incoming_.erase(part);
            std::string& letter = unfinished_[arrived.from];
            letter = letter.empty() ? std::move(arrived.bytes) : std::move(letter) + arrived.bytes;
            if (arrived.last) return Delivery{arrived.from, std::exchange(letter, {})};
        }
        return {};
    }

    bool busy() const override { return !outgoing_.empty() || !incoming_.empty(); }

    void flush() override {
        while (!outgoing_.empty()) move_along();
    }

    /// What is still coming is taken and dropped, since its sender cannot leave before.
    void leave() override {
        flush();
        MPI_Request everyone = MPI_REQUEST_NULL;
        MPI_Ibarrier(MPI_COMM_WORLD, &everyone);
        while (!is_done(everyone) || busy()) {
            receive();
            if (!busy()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        MPI_Finalize();
    }

private:
    struct Outgoing {
        std::shared_ptr<const std::string> bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };
    struct Incoming {
        int from = 0;
        bool last = false;
        std::string bytes;
        MPI_Request request = MPI_REQUEST_NULL;
    };

    void move_along() {
        outgoing_.remove_if([](Outgoing& part) { return is_done(part.request); });
        while (start_receiving()) {
        }
    }

    bool start_receiving() {
        int found = 0;
        MPI_Message message = MPI_MESSAGE_NULL;
        MPI_Status status{};
        MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &message, &status);
        if (found == 0) return false;
        int size = 0;
        MPI_Get_count(&status, MPI_BYTE, &size);
        Incoming& part = incoming_.emplace_back(
            Incoming{status.MPI_SOURCE, status.MPI_TAG == LastPart, std::string(size, '\0')});
        MPI_Imrecv(part.bytes.data(), size, MPI_BYTE, &message, &part.request);
        return true;
    }

    Place place_;
    std::list<Outgoing> outgoing_;
    std::list<Incoming> incoming_;
    std::map<int, std::string> unfinished_; ///< by sender
};

} // namespace
} // namespace raystack::cluster

extern "C" raystack::cluster::Post* raystack_join_job() {
    return new raystack::cluster::MpiPost;
}
