/// @file
/// Failures: their names, their likely causes, and the exit code that each one gets.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include <steps/opencl.hpp>

/// The course's helpers. They remove chores, and never hide OpenCL.
///
/// Each says what it throws. Beside that, one that calls OpenCL throws `cl::Error` if the call
/// fails, or EnvironmentError where it uses the C API. report_failure() explains them all.
namespace steps {

/// What a program tells its caller.
enum ExitCode : int {
    exit_verified = 0,      ///< Every check passed.
    exit_wrong_result = 1,  ///< The device's result differs from the reference.
    exit_bad_input = 2,     ///< An option, a size or a file is unusable.
    exit_environment = 3,   ///< An OpenCL call failed, or the machine lacks something.
    exit_unsupported = 77,  ///< This device lacks the feature that was asked for.
};

/// The user gave something unusable. Exit code 2.
struct InputError : std::runtime_error {
    using runtime_error::runtime_error;
};

/// The machine let us down: no driver, no such device, a full disk. Exit code 3.
struct EnvironmentError : std::runtime_error {
    using runtime_error::runtime_error;
};

/// This device lacks a feature; the message names it. Exit code 77.
struct Unsupported : std::runtime_error {
    using runtime_error::runtime_error;
};

/// `--help` has been answered, and nothing is left to do. Exit code 0.
struct HelpShown : std::exception {};

/// One of OpenCL's error codes, explained.
struct ErrorCode {
    cl_int code;            ///< The number that a call returns.
    std::string_view name;  ///< Its name in the specification.
    std::string_view hint;  ///< The likely cause, and the cure.
};

/// Every error code of OpenCL 3.0, and the loader's "no platform".
std::span<const ErrorCode> error_codes();

/// The entry for `code`, or a general one if a vendor made the code up.
ErrorCode explain(cl_int code);

/// Throws EnvironmentError, naming `call`, the code and its likely cause, unless `status` is
/// `CL_SUCCESS`. For the C API; the C++ bindings throw by themselves.
void check(cl_int status, std::string_view call);

/// Throws EnvironmentError if anything that was printed did not reach standard output, as on a
/// full disk. Call it before `main` returns success; Verdict::finish() does.
void finish_output();

/// Prints the exception being handled to standard error, and returns its exit code. Call it only
/// inside a `catch (...)` block; every `main` in the course ends with one.
int report_failure() noexcept;

}  // namespace steps
