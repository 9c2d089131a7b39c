#include "split_plate.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace heat {
namespace {

/// Each time step makes one more row wrong, starting from the edge where a band was cut.
constexpr std::size_t halo = leap_steps;

}  // namespace

std::vector<steps::Lab> open_devices(const steps::Lab& first, std::size_t count,
                                     const std::filesystem::path& kernel_dir) {
    if (count == 1) {
        return {first};
    }
    const cl::Platform platform{first.device.getInfo<CL_DEVICE_PLATFORM>()};
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    if (devices.size() < count) {
        throw steps::EnvironmentError{fmt::format(
            "--devices {} needs that many devices on one platform, and {} has {}.\nPoCL makes one "
            "device for each word in POCL_DEVICES: \"pthread pthread\", or \"cpu cpu\" from PoCL "
            "4.",
            count, platform.getInfo<CL_PLATFORM_NAME>(), devices.size())};
    }
    std::rotate(devices.begin(), std::find(devices.begin(), devices.end(), first.device),
                devices.end());
    devices.resize(count);

    // [begin context]
    const cl::Context context{devices};
    std::vector<steps::Lab> labs;
    labs.reserve(count);
    for (const cl::Device& device : devices) {
        labs.emplace_back(cl::CommandQueue{context, device}, kernel_dir);
    }
    // [end context]
    return labs;
}

void require_bands(std::size_t height, std::size_t devices) {
    if (devices > 1 && height / devices < halo) {
        throw steps::InputError{
            fmt::format("--devices {} needs {} rows for each device, and the plate has {} in all",
                        devices, halo, height)};
    }
}

SplitPlate::SplitPlate(const std::vector<steps::Lab>& labs, const Plate& plate)
    : width_{plate.width}, height_{plate.height} {
    require_bands(height_, labs.size());
    for (std::size_t i = 0; i < labs.size(); ++i) {
        const steps::Lab& lab = labs[i];
        const std::size_t first = height_ * i / labs.size();
        const std::size_t end = height_ * (i + 1) / labs.size();
        const std::size_t top = i == 0 ? 0 : first - halo;
        const std::size_t rows = std::min(end + halo, height_) - top;
        const float* start = &plate.cells[top * width_];
        DevicePlate part = upload(lab, {width_, rows, std::vector(start, start + rows * width_)});
        part.is_thin = plate.is_thin();  // So that a band runs the kernels that one device would.
        bands_.push_back({lab, Stages{lab}, part, top, first, end});
        if (i > 0) {
            routes_.push_back({i - 1, i, top, lab.allocate<float>(halo * width_, "staging")});
            routes_.push_back({i, i - 1, first, lab.allocate<float>(halo * width_, "staging")});
        }
    }
}

float SplitPlate::advance(std::size_t count) {
    // [begin advance]
    for (std::size_t done = 0; done < count - 1; done += halo) {
        for (Band& band : bands_) {
            spread(band.stages, band.plate, std::min(halo, count - 1 - done));
        }
        exchange_halos();
    }
    // [end advance]
    for (Band& band : bands_) {
        ping_pong(band.stages, band.plate, 1);
    }
    exchange_halos();

    float largest = 0;
    for (Band& band : bands_) {
        largest = std::max(largest, std::ranges::max(band.stages.largest_change(band.plate)));
    }
    return largest;
}

void SplitPlate::exchange_halos() {
    const std::size_t bytes = halo * width_ * sizeof(float);
    // [begin exchange]
    for (Route& route : routes_) {
        const Band& from = bands_[route.from];
        cl::Event done;
        from.lab.queue.enqueueCopyBuffer(from.plate.now, route.staging, offset(from, route.row), 0,
                                         bytes, &route.unpacked, &done);
        route.packed = {done};
        from.lab.queue.flush();
    }
    for (Route& route : routes_) {
        const Band& to = bands_[route.to];
        cl::Event done;
        to.lab.queue.enqueueCopyBuffer(route.staging, to.plate.now, 0, offset(to, route.row), bytes,
                                       &route.packed, &done);
        route.unpacked = {done};
        to.lab.queue.flush();
    }
    // [end exchange]
}

/// Where a row of the plate is in a band's buffers, in bytes.
std::size_t SplitPlate::offset(const Band& band, std::size_t row) const {
    return (row - band.top) * width_ * sizeof(float);
}

Plate SplitPlate::download() const {
    Plate plate{width_, height_, steps::poisoned<float>(width_ * height_)};
    for (const Band& band : bands_) {
        band.lab.queue.enqueueReadBuffer(band.plate.now, CL_TRUE, offset(band, band.first),
                                         (band.end - band.first) * width_ * sizeof(float),
                                         &plate.cells[band.first * width_]);
    }
    return plate;
}

}  // namespace heat
