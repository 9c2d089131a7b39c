#include "split_plate.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/error.hpp>

namespace heat {
namespace {

/// A launch spoils one row for each of its steps, from where a band was cut.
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
            "--devices {} needs that many devices on one platform, and {} has {}.\nPoCL makes a "
            "device of each word in POCL_DEVICES: \"pthread pthread\", or \"cpu cpu\" from PoCL 4.",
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
        bands_.push_back({lab, fit(lab, heat_step()), fit(lab, heat_tile()), fit(lab, heat_leap()),
                          fit(lab, largest_change()), top, rows, first, end,
                          lab.upload(std::vector(start, start + rows * width_), "now"),
                          lab.output<float>(rows * width_, "next")});
        if (i > 0) {
            routes_.push_back({i - 1, i, top, lab.allocate<float>(halo * width_, "parcel")});
            routes_.push_back({i, i - 1, first, lab.allocate<float>(halo * width_, "parcel")});
        }
    }
}

float SplitPlate::advance(std::size_t count) {
    // [begin advance]
    for (; count > leap_steps; count -= leap_steps) {
        launch_everywhere(&Band::leap);
    }
    for (; count > 1; --count) {
        launch_everywhere(&Band::tile);
    }
    launch_everywhere(&Band::step);  // The two buffers are now one step apart.

    float largest = 0;
    for (Band& band : bands_) {
        const std::vector<float> changes =
            changes_by_group(band.lab, band.change, band.next, band.now, band.rows * width_);
        largest = std::max(largest, std::ranges::max(changes));
    }
    // [end advance]
    return largest;
}

// [begin swap]
void SplitPlate::launch_everywhere(Fitted Band::*stage) {
    for (Band& band : bands_) {
        launch(band.lab, band.*stage, band.now, band.next, width_, band.rows);
        std::swap(band.now, band.next);  // Only the handles change places.
    }
    exchange_halos();
}
// [end swap]

void SplitPlate::exchange_halos() {
    const std::size_t bytes = halo * width_ * sizeof(float);
    // [begin exchange]
    for (Route& route : routes_) {
        const Band& from = bands_[route.from];
        cl::Event done;
        from.lab.queue.enqueueCopyBuffer(from.now, route.parcel, offset(from, route.row), 0, bytes,
                                         &route.unpacked, &done);
        route.packed = {done};
        from.lab.queue.flush();
    }
    for (Route& route : routes_) {
        const Band& to = bands_[route.to];
        cl::Event done;
        to.lab.queue.enqueueCopyBuffer(route.parcel, to.now, 0, offset(to, route.row), bytes,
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
        band.lab.queue.enqueueReadBuffer(band.now, CL_TRUE, offset(band, band.first),
                                         (band.end - band.first) * width_ * sizeof(float),
                                         &plate.cells[band.first * width_]);
    }
    return plate;
}

}  // namespace heat
