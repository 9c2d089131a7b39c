// The functions through which the loader finds a layer.
#include "support/layer.hpp"

#include <algorithm>

cl_icd_dispatch layer::real;
cl_icd_dispatch layer::own;

cl_int clGetLayerInfo(cl_layer_info param_name, std::size_t param_value_size, void* param_value,
                      std::size_t* param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    return param_name == CL_LAYER_API_VERSION
               ? layer::answer(&version, sizeof version, param_value_size, param_value,
                               param_value_size_ret)
               : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
    const std::size_t bytes = std::min(sizeof layer::real, num_entries * sizeof(void*));
    std::memcpy(&layer::real, target_dispatch, bytes);
    layer::own = layer::real;
    layer::install();

    *num_entries_ret = static_cast<cl_uint>(bytes / sizeof(void*));
    *layer_dispatch_ret = &layer::own;
    return CL_SUCCESS;
}

// Newer loaders look only for this one, which older headers do not declare.
extern "C" cl_int clInitLayerWithProperties(  // NOLINT(readability-identifier-naming)
    cl_uint num_entries, const cl_icd_dispatch* target_dispatch, cl_uint* num_entries_ret,
    const cl_icd_dispatch** layer_dispatch_ret, const cl_properties* /*properties*/) {
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
