// One plate on several devices. Each holds a band of rows, and a halo of its neighbours' rows.
#pragma once

#include "heat.hpp"

namespace heat {

/// A lab for each of `count` devices of `first`'s platform, all in one context. For one device,
/// that is `first` itself. Throws EnvironmentError if the platform has too few.
std::vector<steps::Lab> open_devices(const steps::Lab& first, std::size_t count,
                                     const std::filesystem::path& kernel_dir);

/// Throws InputError unless every band would have enough rows to fill its neighbour's halo.
void require_bands(std::size_t height, std::size_t devices);

class SplitPlate {
public:
    /// Sends a band of `plate` to each of `labs`, which must share a context.
    SplitPlate(const std::vector<steps::Lab>& labs, const Plate& plate);

    /// Takes `count` time steps, one or more, and returns the most that a cell changed in the last.
    float advance(std::size_t count);

    /// Joins the bands on the host.
    Plate download() const;

private:
    struct Band {
        steps::Lab lab;
        Stages stages;
        DevicePlate plate;       // Its own rows, with the halos.
        std::size_t top;         // The row of the whole plate at which `plate` starts.
        std::size_t first, end;  // Its own rows, counted on the whole plate.
    };

    /// The path by which some rows of one band reach another band's halo.
    struct Route {
        std::size_t from, to;  // The bands.
        std::size_t row;       // The first of the rows, counted on the whole plate.
        cl::Buffer staging;
        std::vector<cl::Event> packed, unpacked;  // Wait lists, of the latest copy in and out.
    };

    void exchange_halos();
    std::size_t offset(const Band& band, std::size_t row) const;

    std::size_t width_;
    std::size_t height_;
    std::vector<Band> bands_;
    std::vector<Route> routes_;
};

}  // namespace heat
