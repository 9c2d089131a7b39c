// A loader ignores a layer that lacks the function it looks for, and the mock's cases then skip.
#include <dlfcn.h>

#include "support/test.hpp"

TEST_CASE("a layer has the functions that old and new loaders look for") {
    void* layer = dlopen(MOCK_DRIVER_FILE, RTLD_LAZY);
    REQUIRE(layer != nullptr);
    for (const std::string name : {"clGetLayerInfo", "clInitLayer", "clInitLayerWithProperties"}) {
        CHECK_MESSAGE(dlsym(layer, name.c_str()) != nullptr, name);
    }
    dlclose(layer);
}
