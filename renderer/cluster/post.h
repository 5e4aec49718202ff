// How the ranks of a job reach each other.
#pragma once

#include <memory>
#include <optional>
#include <string>

namespace raystack::cluster {

/// Only the last two calls wait for another rank, so a rank that has died holds nobody up. One thread makes
/// them all.
class Post {
public:
    struct Place {
        int rank = 0;
        int ranks = 1;
        int rank_on_node = 0;
        int ranks_on_node = 1;
        std::string node;
    };
    struct Delivery {
        int from = 0;
        std::string bytes;
    };

    virtual ~Post() = default;

    virtual const Place& place() const = 0;

    /// What goes to one rank arrives in order.
    virtual void send(int to, std::shared_ptr<const std::string> bytes) = 0;
    /// Also moves along whatever is under way.
    virtual std::optional<Delivery> receive() = 0;
    /// Whether anything is under way, so that `receive` should be called again without a pause.
    virtual bool busy() const = 0;

    /// Waits until all that was sent has gone.
    virtual void flush() = 0;
    /// Waits for every rank to do the same.
    virtual void leave() = 0;
};

/// Joins the job that this process is part of, once. The caller owns the result.
using JoinJob = Post*();

/// Throws DeviceError if the plug-in cannot be loaded.
JoinJob& load_mpi();

} // namespace raystack::cluster
