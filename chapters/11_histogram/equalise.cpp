#include <algorithm>
#include <numeric>

#include "embedded_kernels.hpp"
#include "histogram.hpp"

namespace histogram {

// [begin table]
std::vector<cl_uchar> equalising_table(const std::vector<cl_uint>& bins) {
    // 64 bits, because 255 times a count overflows 32 from 17 million samples on.
    std::vector<std::uint64_t> up_to(bins.size());
    std::inclusive_scan(bins.begin(), bins.end(), up_to.begin(), std::plus{}, std::uint64_t{0});

    const auto first_used = std::upper_bound(up_to.begin(), up_to.end(), 0U);
    const std::uint64_t darkest = first_used == up_to.end() ? 0 : *first_used;
    const std::uint64_t others = up_to.back() - darkest;

    std::vector<cl_uchar> table(bins.size());
    for (std::size_t level = 0; level < table.size(); ++level) {
        const std::uint64_t rank = std::max(up_to[level], darkest) - darkest;
        table[level] =
            static_cast<cl_uchar>(others == 0 ? level : (255 * rank + others / 2) / others);
    }
    return table;
}
// [end table]

std::vector<cl_uchar> look_up(const steps::Lab& lab, const cl::Buffer& bytes,
                              const std::vector<cl_uchar>& table) {
    cl::KernelFunctor<cl::Buffer, cl_uint, cl::Buffer, cl::Buffer> kernel{
        lab.build({kernels::look_up}), "look_up"};

    const std::size_t count = bytes.getInfo<CL_MEM_SIZE>();
    const cl::Buffer table_buffer = lab.upload(table, "table");
    const cl::Buffer result = lab.output<cl_uchar>(count, "result");
    kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{steps::round_up(count, 256)}}, bytes,
           static_cast<cl_uint>(count), table_buffer, result);
    return lab.download<cl_uchar>(result);
}

}  // namespace histogram
