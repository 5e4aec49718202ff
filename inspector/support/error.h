#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

namespace raystack {

/// A failure to tell the user about. `what()` reads "file:line: cause", less the parts that are unknown.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause, const std::filesystem::path& file = {},
                   std::optional<int> line = {});

    const std::string& cause() const { return cause_; }
    const std::filesystem::path& file() const { return file_; }
    std::optional<int> line() const { return line_; }

private:
    std::string cause_;
    std::filesystem::path file_;
    std::optional<int> line_;
};

/// Something the user gave is wrong: a flag, a file, a place to write. Exit code 2.
class InputError : public Error {
public:
    using Error::Error;
};

/// The input was fine, but a device or another process failed. Exit code 3.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// A device has too little memory, so the CPU is worth offering.
class OutOfMemory : public DeviceError {
public:
    using DeviceError::DeviceError;
};

/// Another machine cannot be reached, or no longer can, so trying again may help.
class LinkDown : public DeviceError {
public:
    using DeviceError::DeviceError;
};

} // namespace raystack
