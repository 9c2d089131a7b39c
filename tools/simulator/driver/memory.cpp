#include "simulator/driver/memory.hpp"

#include <bit>
#include <cstring>

#include "simulator/driver/service.hpp"

namespace driver {
namespace {

constexpr cl_mem_flags kernel_access = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags host_access =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags host_memory =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;

cl_mem create_buffer_with_properties(Context& context, const cl_mem_properties* properties,
                                     cl_mem_flags flags, std::size_t size, void* host) {
    const auto buffer = new_memory(context, properties, flags, host);
    require(size > 0, CL_INVALID_BUFFER_SIZE);
    buffer->size = size;
    allocate(*buffer, buffer->host, CL_INVALID_BUFFER_SIZE);
    if (buffer->has(CL_MEM_COPY_HOST_PTR)) {
        std::memcpy(buffer->storage->bytes, host, size);
    }
    return buffer->hand_out();
}

cl_mem create_buffer(Context& context, cl_mem_flags flags, std::size_t size, void* host) {
    return create_buffer_with_properties(context, nullptr, flags, size, host);
}

cl_mem create_sub_buffer(Memory& parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* info) {
    require(!parent.image && !parent.parent, CL_INVALID_MEM_OBJECT);
    require(type == CL_BUFFER_CREATE_TYPE_REGION && info != nullptr && (flags & host_memory) == 0,
            CL_INVALID_VALUE);
    const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);
    require(size > 0, CL_INVALID_BUFFER_SIZE);
    require(size <= parent.size && origin <= parent.size - size, CL_INVALID_VALUE);
    if (origin % base_alignment != 0) {
        report_fault("misaligned sub-buffer",
                     "Misaligned sub-buffer: clCreateSubBuffer asks for one that starts at byte " +
                         std::to_string(origin) + " of " + parent.storage->name +
                         ".\nIt must start at a multiple of " + std::to_string(base_alignment) +
                         " bytes here, and of more on many GPUs. CL_DEVICE_MEM_BASE_ADDR_ALIGN "
                         "gives that number in bits. Or pass the whole buffer and an offset.");
        throw Failure{CL_MISALIGNED_SUB_BUFFER_OFFSET};
    }
    const auto buffer = new_memory(*parent.context, nullptr, flags, nullptr);
    buffer->size = size;
    share_storage(*buffer, parent, origin);
    return buffer->hand_out();
}

Answer memory_info(Memory& memory, cl_mem_info what) {
    // clang-format off
    switch (what) {
        case CL_MEM_TYPE: return memory.type;
        case CL_MEM_FLAGS: return memory.flags;
        case CL_MEM_PROPERTIES: return memory.properties;
        case CL_MEM_SIZE: return memory.size;
        case CL_MEM_OFFSET: return memory.image ? 0 : memory.start;
        case CL_MEM_HOST_PTR: return memory.host;
        case CL_MEM_MAP_COUNT: return static_cast<cl_uint>(memory.mappings.size());
        case CL_MEM_REFERENCE_COUNT: return memory.references();
        case CL_MEM_CONTEXT: return memory.context->handle();
        case CL_MEM_ASSOCIATED_MEMOBJECT: return memory.parent ? memory.parent->handle() : nullptr;
        case CL_MEM_USES_SVM_POINTER: return cl_bool{CL_FALSE};
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void watch_memory(Memory& memory, void(CL_CALLBACK* notify)(cl_mem, void*), void* data) {
    require(notify != nullptr, CL_INVALID_VALUE);
    memory.destructor_callbacks.emplace_back(
        [=, handle = memory.handle(), storage = memory.storage] {
            // This too tells the host that commands have ended.
            guarded([&] { host_past() |= storage->history.past(); });
            notify(handle, data);
        });
}

void enqueue_migration(Command& command, cl_uint count, const cl_mem* list,
                       cl_mem_migration_flags flags) {
    require(count > 0 && list != nullptr && flags < 2 * CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED,
            CL_INVALID_VALUE);
    for (cl_uint i = 0; i < count; ++i) {
        command.check_context(Memory::from(list[i]).context);
    }
    command.enqueue(CL_COMMAND_MIGRATE_MEM_OBJECTS, "", {});
}

}  // namespace

std::shared_ptr<Memory> new_memory(Context& context, const cl_mem_properties* properties,
                                   cl_mem_flags flags, const void* host) {
    auto memory = std::make_shared<Memory>();
    memory->context = context.shared();
    memory->flags = flags;
    memory->properties = property_list(properties);
    require(memory->properties.size() <= 1, CL_INVALID_PROPERTY);
    require(!memory->has(~(kernel_access | host_access | host_memory)) &&
                std::popcount(flags & kernel_access) <= 1 &&
                std::popcount(flags & host_access) <= 1 &&
                (!memory->has(CL_MEM_USE_HOST_PTR) || std::popcount(flags & host_memory) == 1),
            CL_INVALID_VALUE);
    require(memory->has(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) == (host != nullptr),
            CL_INVALID_HOST_PTR);
    if (memory->has(CL_MEM_USE_HOST_PTR)) {
        memory->host = static_cast<char*>(const_cast<void*>(host));
    }
    return memory;
}

void allocate(Memory& memory, void* host, cl_int too_large) {
    static std::size_t buffers = 0;
    static std::size_t images = 0;
    const std::string bytes = std::to_string(memory.size) + " bytes";
    if (memory.size > largest_buffer) {
        ask({"gpu-refuse", "too-large",
             (memory.image ? "an image of " : "a buffer of ") + bytes +
                 " is too large to simulate; the inspector's limit is " +
                 std::to_string(largest_buffer / mebibyte) +
                 " MiB.\nRun the program with a smaller size. A few thousand work-items show the "
                 "same costs."});
        throw Failure{too_large};
    }
    Storage& storage = *(memory.storage = std::make_shared<Storage>());
    storage.own.resize(host == nullptr ? (memory.size - 1) / base_alignment + 1 : 0);
    storage.bytes = static_cast<char*>(host == nullptr ? storage.own.data() : host);
    storage.name = (memory.image ? "image " : "buffer ") +
                   std::to_string(++(memory.image ? images : buffers)) + " (" + bytes + ")";
    if (memory.has(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) {
        storage.set = {0, memory.size};
    }
}

void share_storage(Memory& memory, Memory& parent, std::size_t origin) {
    // A view may do less than its parent, and never more.
    const cl_mem_flags widening = memory.flags & ~parent.flags;
    require(
        (!parent.has(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY) || (widening & kernel_access) == 0) &&
            (!parent.has(host_access) || (widening & host_access & ~CL_MEM_HOST_NO_ACCESS) == 0),
        CL_INVALID_VALUE);
    for (const cl_mem_flags group : {kernel_access, host_access, host_memory}) {
        memory.flags |= memory.has(group) ? 0 : parent.flags & group;
    }
    memory.parent = parent.shared();
    memory.storage = parent.storage;
    memory.start = parent.start + origin;
    memory.host = parent.host == nullptr ? nullptr : parent.host + origin;
}

void add_memory_calls(cl_icd_dispatch& table) {
    table.clCreateBuffer = Entry<create_buffer>::create;
    table.clCreateBufferWithProperties = Entry<create_buffer_with_properties>::create;
    table.clCreateSubBuffer = Entry<create_sub_buffer>::create;
    table.clRetainMemObject = Entry<Memory::add_reference>::call;
    table.clReleaseMemObject = Entry<Memory::drop_reference>::call;
    table.clGetMemObjectInfo = Entry<memory_info>::query;
    table.clSetMemObjectDestructorCallback = Entry<watch_memory>::call;
    table.clEnqueueMigrateMemObjects = Enqueue<enqueue_migration>::call;
}

}  // namespace driver
