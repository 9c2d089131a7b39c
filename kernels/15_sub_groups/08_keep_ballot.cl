#ifdef cl_khr_subgroups  // OpenCL C 2.0 has sub-groups only as this extension.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

/// How many of the first `lanes` lanes voted yes. Each component of a ballot holds 32 votes.
/// The extension has functions for this, but PoCL 7.1 lacks them, although it lists the extension.
uint count_votes(const uint4 votes, const uint lanes) {
    const uint4 wanted = min(sub_sat((uint4)lanes, (uint4)(0, 32, 64, 96)), 32U);
    const uint4 mask = convert_uint4(((ulong4)1 << convert_ulong4(wanted)) - 1);
    const uint4 yes = popcount(votes & mask);
    return yes.x + yes.y + yes.z + yes.w;
}

// [begin kernel]
/// Like keep_atomic, with one atomic for each sub-group.
__kernel void keep_ballot(__global const uint* values, const uint count, const uint least,
                          __global uint* kept, __global uint* length) {
    const uint i = get_global_id(0);
    const uint lane = get_sub_group_local_id();
    const uint lanes = sub_group_reduce_add(1U);
    const bool keeps = i < count && values[i] >= least;
    const uint4 votes = sub_group_ballot(keeps);

    uint start = 0;
    if (lane == 0) {
        start = atomic_add(length, count_votes(votes, lanes));
    }
    const uint place = sub_group_broadcast(start, 0) + count_votes(votes, lane);
    if (keeps) {
        kept[place] = values[i];
    }
}
// [end kernel]
