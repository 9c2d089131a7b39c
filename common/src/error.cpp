// This file, error_codes.cpp and build_log.cpp use no fmt, so that chapter 2 can be built by hand.
#include <steps/error.hpp>

#include <cstdio>
#include <new>
#include <system_error>

namespace steps {
namespace {

constexpr const char* lost_output = "cannot write to standard output; is the disk full?";

std::string describe_failure(cl_int status, std::string_view call) {
    const ErrorCode error = explain(status);
    return std::string{call} + " failed with " + std::string{error.name} + " (" +
           std::to_string(status) + ").\n" + std::string{error.hint};
}

int report(ExitCode code, const char* message) {
    std::fflush(stdout);  // Keeps the two streams in order when they share a pipe.
    std::fprintf(stderr, "%s: %s\n", code == exit_unsupported ? "unsupported" : "error", message);
    return code;
}

}  // namespace

void check(cl_int status, std::string_view call) {
    if (status != CL_SUCCESS) {
        throw EnvironmentError{describe_failure(status, call)};
    }
}

void finish_output() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        throw EnvironmentError{lost_output};
    }
}

int report_failure() noexcept {
    try {
        throw;
    } catch (const HelpShown&) {
        return exit_verified;
    } catch (const InputError& error) {
        return report(exit_bad_input, error.what());
    } catch (const Unsupported& error) {
        return report(exit_unsupported, error.what());
    } catch (const cl::Error& error) {
        return report(exit_environment, describe_failure(error.err(), error.what()).c_str());
    } catch (const std::bad_alloc&) {
        return report(exit_environment, "the host ran out of memory; try a smaller size");
    } catch (const std::system_error& error) {
        // Output that is longer than the stream's buffer fails in a print, which names no file.
        return report(exit_environment, std::ferror(stdout) != 0 ? lost_output : error.what());
    } catch (const std::exception& error) {
        return report(exit_environment, error.what());
    } catch (...) {
        return report(exit_environment, "an exception of unknown type");
    }
}

}  // namespace steps
