// Buffers and images on the simulated GPU.
#include <array>

#include "driver/gpu.hpp"

using namespace steps::test;

namespace {

using Triple = std::array<std::size_t, 3>;

const cl::ImageFormat ints{CL_R, CL_SIGNED_INT32};

Ints pixels_of(const Gpu& gpu, const cl::Image& image, const Triple& size) {
    Ints pixels(size[0] * size[1] * size[2]);
    gpu.queue.enqueueReadImage(image, CL_TRUE, Triple{}, size, 0, 0, pixels.data());
    return pixels;
}

}  // namespace

TEST_CASE("fills and copies and rectangles move just the bytes that they name") {
    passes([](Gpu& gpu) {
        const cl::Buffer from = gpu.upload(counting(12));
        const cl::Buffer to{gpu.context, 0, 32};
        gpu.queue.enqueueFillBuffer(to, cl_int2{{-1, -2}}, 0, 32);
        gpu.queue.enqueueCopyBuffer(from, to, 44, 0, 4);
        gpu.queue.enqueueCopyBufferRect(from, to, Triple{4, 1, 0}, Triple{8, 0, 0}, Triple{8, 2, 1},
                                        12, 0, 16, 0);
        CHECK(gpu.download(to) == Ints{11, -2, 4, 5, -1, -2, 7, 8});

        Ints host(4, -1);
        gpu.queue.enqueueReadBufferRect(from, CL_TRUE, Triple{0, 1, 0}, Triple{4, 0, 0},
                                        Triple{4, 1, 2}, 8, 24, 8, 8, host.data());
        CHECK(host == Ints{-1, 2, -1, 8});
        gpu.queue.enqueueWriteBufferRect(to, CL_TRUE, Triple{}, Triple{4, 0, 0}, Triple{4, 2, 1},
                                         16, 0, 8, 0, host.data());
        CHECK(gpu.download(to) == Ints{2, -2, 4, 5, 8, -2, 7, 8});
    });
}

TEST_CASE("a transfer that the specification forbids gets its error") {
    passes([](Gpu& gpu) {
        const cl::Buffer a = gpu.upload(counting(8));
        const cl::Buffer hidden = gpu.upload(counting(8), CL_MEM_HOST_NO_ACCESS);
        const cl::Buffer foreign{cl::Context{gpu.device}, 0, 32};
        Ints host(8);
        const auto read = [&](const cl::Buffer& buffer, std::size_t offset, std::size_t size) {
            return code_of(
                [&] { gpu.queue.enqueueReadBuffer(buffer, 1, offset, size, host.data()); });
        };
        CHECK(read(a, 4, 28) == CL_SUCCESS);
        CHECK(read(a, 4, 29) == CL_INVALID_VALUE);
        CHECK(read(a, SIZE_MAX, 2) == CL_INVALID_VALUE);
        CHECK(read(hidden, 0, 4) == CL_INVALID_OPERATION);
        CHECK(read(foreign, 0, 4) == CL_INVALID_CONTEXT);
        CHECK(code_of([&] { gpu.queue.enqueueCopyBuffer(a, a, 0, 12, 16); }) ==
              CL_MEM_COPY_OVERLAP);
        CHECK(code_of([&] { gpu.queue.enqueueCopyBuffer(a, a, 0, 16, 16); }) == CL_SUCCESS);
        CHECK(code_of([&] { gpu.queue.enqueueFillBuffer(a, 0, 2, 4); }) == CL_INVALID_VALUE);
        CHECK(code_of([&] { gpu.queue.enqueueUnmapMemObject(a, &host); }) == CL_INVALID_VALUE);
        CHECK(code_of([&] {
                  cl::Buffer{gpu.context, 0, sizeof(cl_int), &host};
              }) == CL_INVALID_HOST_PTR);
        CHECK(code_of([&] { cl::Buffer{gpu.context, 0, 0}; }) == CL_INVALID_BUFFER_SIZE);
        CHECK(code_of([&] { part_of(a, 0, 9); }) == CL_INVALID_VALUE);
    });
}

TEST_CASE("a kernel works on the host's own memory and on what was mapped") {
    passes([](Gpu& gpu) {
        Ints host = counting(4);
        const cl::Buffer lent{gpu.context, CL_MEM_USE_HOST_PTR, 4 * sizeof(cl_int), host.data()};
        gpu.bump(gpu.queue, lent, 4);
        CHECK(gpu.queue.enqueueMapBuffer(lent, CL_TRUE, CL_MAP_READ, 4, 8) == &host[1]);
        CHECK(host == Ints{1, 2, 3, 4});

        const cl::Buffer fresh{gpu.context, CL_MEM_ALLOC_HOST_PTR, 4};
        void* mapped = gpu.queue.enqueueMapBuffer(fresh, CL_TRUE, CL_MAP_WRITE, 0, 4);
        *static_cast<cl_int*>(mapped) = 7;
        gpu.queue.enqueueUnmapMemObject(fresh, mapped);
        gpu.bump(gpu.queue, fresh, 1);
        CHECK(gpu.download(fresh) == Ints{8});
    });
}

TEST_CASE("sub-buffers share their parent's bytes also within one launch") {
    passes([](Gpu& gpu) {
        const cl::Buffer whole = gpu.upload(counting(96));
        gpu.bump(gpu.queue, part_of(whole, 64, 2), 2);
        const cl::Buffer from = part_of(whole, 64, 32);
        const cl::Buffer to = part_of(whole, 32, 40);
        gpu.queue.enqueueNDRangeKernel(kernel_of(gpu.program, "move", from, to), 0, 3);
        Ints expected = counting(96);
        expected[32] = expected[64] = 65;
        expected[33] = expected[34] = expected[65] = 66;
        CHECK(gpu.download(whole) == expected);
    });
}

TEST_CASE("a write past a sub-buffer is a fault and leaves its parent alone") {
    on_simulated_gpu({1, {"Write out of bounds", "a[get_global_id(0)] += 1;"}}, [](Gpu& gpu) {
        const cl::Buffer whole = gpu.upload(Ints(1024));
        gpu.bump(gpu.queue, part_of(whole, 256, 256), 288);
        CHECK(gpu.download(part_of(whole, 512, 32)) == Ints(32));
    });
}

TEST_CASE("a misaligned sub-buffer is an error and a fault") {
    on_simulated_gpu({1, {"Misaligned sub-buffer", "byte 40 of buffer 2"}}, [](Gpu& gpu) {
        CHECK(code_of([&] { part_of(gpu.upload(Ints(64)), 10, 4); }) ==
              CL_MISALIGNED_SUB_BUFFER_OFFSET);
    });
}

TEST_CASE("bytes count as set after a write or a fill or a copy or a kernel") {
    const Expected only_the_last{1, {"Value never set: work-item 4 "}};
    on_simulated_gpu(only_the_last, [](Gpu& gpu) {
        const cl::Buffer buffer{gpu.context, 0, 20};
        const cl::Buffer one = gpu.upload({1});
        const cl_int value = 5;
        gpu.queue.enqueueNDRangeKernel(kernel_of(gpu.program, "move", one, buffer), 0, 1);
        gpu.queue.enqueueWriteBuffer(buffer, CL_TRUE, 4, 4, &value);
        gpu.queue.enqueueFillBuffer(buffer, value, 8, 4);
        gpu.queue.enqueueCopyBuffer(one, buffer, 0, 12, 4);
        gpu.bump(gpu.queue, buffer, 5);
    });
}

TEST_CASE("a kernel may not write a buffer that is read-only") {
    on_simulated_gpu({1, {"CL_MEM_READ_ONLY"}}, [](Gpu& gpu) {
        gpu.bump(gpu.queue, part_of(gpu.upload(Ints(4), CL_MEM_READ_ONLY), 0, 2), 2);
    });
}

TEST_CASE("an image keeps its pixels through padded rows and fills and copies and maps") {
    passes([](Gpu& gpu) {
        Ints host = counting(8);
        const cl::Image2D padded{gpu.context, CL_MEM_USE_HOST_PTR, ints, 3, 2, 16, host.data()};
        CHECK(pixels_of(gpu, padded, {3, 2, 1}) == Ints{0, 1, 2, 4, 5, 6});

        gpu.queue.enqueueNDRangeKernel(kernel_of(gpu.program, "paint", padded), {}, {3, 2});
        gpu.queue.enqueueFillImage(padded, cl_int4{{-9}}, Triple{1, 0, 0}, Triple{1, 1, 1});
        std::size_t pitch = 0;
        void* mapped = gpu.queue.enqueueMapImage(padded, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                                 Triple{1, 0, 0}, Triple{2, 2, 1}, &pitch, nullptr);
        CHECK((mapped == &host[1] && pitch == 16));
        CHECK(host == Ints{0, -9, 2, 3, 4, 11, 12, 7});
        host[6] = 99;
        gpu.queue.enqueueUnmapMemObject(padded, mapped);

        const cl::Image2D copy{gpu.context, 0, ints, 3, 2};
        gpu.queue.enqueueCopyImage(padded, copy, Triple{}, Triple{}, Triple{3, 2, 1});
        const cl::Sampler sampler{gpu.context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                                  CL_FILTER_NEAREST};
        const cl::Buffer out{gpu.context, 0, 16};
        gpu.queue.enqueueNDRangeKernel(kernel_of(gpu.program, "sample", copy, sampler, out), 0, 4);
        CHECK(gpu.download(out) == Ints{10, 11, 99, 99});
        CHECK(code_of([&] { pixels_of(gpu, copy, {4, 1, 1}); }) == CL_INVALID_VALUE);
    });
}

TEST_CASE("a kernel reads arrays of images and 3D images and images over a buffer") {
    passes([](Gpu& gpu) {
        const cl::Buffer numbers = gpu.upload(counting(12));
        const cl::Image1DArray rows{gpu.context, 0, ints, 2, 3, 0};
        const cl::Image3D block{gpu.context, 0, ints, 3, 2, 2};
        const cl::Image1DBuffer line{gpu.context, 0, ints, 12, numbers};
        gpu.queue.enqueueCopyBufferToImage(numbers, rows, 0, Triple{}, Triple{3, 2, 1});
        gpu.queue.enqueueCopyBufferToImage(numbers, block, 0, Triple{}, Triple{3, 2, 2});
        gpu.bump(gpu.queue, numbers, 12);
        const cl::Buffer out{gpu.context, 0, 12};
        cl::Kernel kernel = kernel_of(gpu.program, "last_pixels", rows, block, line, out);
        gpu.queue.enqueueNDRangeKernel(kernel, 0, 1);
        CHECK(gpu.download(out) == Ints{5, 11, 12});
        CHECK(code_of([&] { kernel.setArg(0, block); }) == CL_INVALID_MEM_OBJECT);
    });
}
