#include <vector>

#include <steps/opencl.hpp>
#include <steps/sizes.hpp>

// The kernel is:
//     typedef struct { float3 sides; float density; } Box;
//     __kernel void weigh(__global const Box* boxes, __global float* weights)
struct Box {
    cl_float3 sides;  // As large as four floats, like the kernel's.
    float density;
    float padding[3];  // The kernel's struct is a multiple of 16 bytes.
};
static_assert(sizeof(Box) == 32);

// `numbers` holds four for each box: its three sides, and its density.
std::vector<float> struct_layout(const cl::Context& context, cl::CommandQueue& queue,
                                 const cl::Kernel& kernel, const std::vector<float>& numbers) {
    std::vector<Box> boxes(numbers.size() / 4);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        for (std::size_t side = 0; side < 3; ++side) {
            boxes[i].sides.s[side] = numbers[4 * i + side];
        }
        boxes[i].density = numbers[4 * i + 3];
    }

    std::vector<float> weights(boxes.size());
    const cl::Buffer box_buffer{context, CL_MEM_READ_ONLY, steps::size_in_bytes(boxes)};
    const cl::Buffer weight_buffer{context, CL_MEM_WRITE_ONLY, steps::size_in_bytes(weights)};
    queue.enqueueWriteBuffer(box_buffer, CL_TRUE, 0, steps::size_in_bytes(boxes), boxes.data());
    cl::KernelFunctor<cl::Buffer, cl::Buffer> weigh{kernel};
    weigh(cl::EnqueueArgs{queue, cl::NDRange{boxes.size()}}, box_buffer, weight_buffer);
    queue.enqueueReadBuffer(weight_buffer, CL_TRUE, 0, steps::size_in_bytes(weights),
                            weights.data());
    return weights;
}
