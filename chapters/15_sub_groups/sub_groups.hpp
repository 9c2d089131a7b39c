// New rungs for the ladders of chapters 9 and 10, whose Reducer and Scanner launch them.
#pragma once

#include "09_reduction/reduction.hpp"
#include "10_scan/scan.hpp"

namespace sub_groups {

/// The build option for this chapter's kernels, on a device of OpenCL 2.0 or newer.
std::string language(const cl::Device& device);

/// Those of sub_group, shuffle and work_group that `device` can run. They take any group size.
std::vector<reduction::Rung> sum_rungs(const cl::Device& device);

/// Likewise, of sub_group and work_group.
std::vector<scan::Rung> scan_rungs(const cl::Device& device);

/// What the work-items of one group saw, by local id.
struct Lanes {
    std::vector<cl_uint> sub_groups;  ///< get_sub_group_id().
    std::vector<cl_uint> lanes;       ///< get_sub_group_local_id().
    std::vector<cl_uint> sums;        ///< Of the values in the work-item's sub-group.
    std::vector<cl_uint> scans;       ///< Of the values in the lower lanes of that sub-group.
};

/// Launches one group, with a work-item for each of as many `values` as the device allows.
Lanes show_lanes(const steps::Lab& lab, const std::vector<cl_uint>& values);

}  // namespace sub_groups
