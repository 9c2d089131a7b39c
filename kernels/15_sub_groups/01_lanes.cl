#ifdef cl_khr_subgroups  // OpenCL C 2.0 has sub-groups only as this extension.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

// [begin kernel]
/// Each work-item writes its sub-group, its lane, and the sub-group's sum and scan of `values`.
__kernel void show_lanes(__global const uint* values, __global uint* sub_groups,
                         __global uint* lanes, __global uint* sums, __global uint* scans) {
    const uint i = get_global_id(0);
    sub_groups[i] = get_sub_group_id();
    lanes[i] = get_sub_group_local_id();
    sums[i] = sub_group_reduce_add(values[i]);
    scans[i] = sub_group_scan_exclusive_add(values[i]);
}
// [end kernel]
