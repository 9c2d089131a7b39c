# The layer that records the chapters' launches for the playground.
include("${PROJECT_SOURCE_DIR}/cmake/Layer.cmake")
steps_add_layer(playground_recorder recorder.cpp small_device.cpp)
if(TARGET playground_recorder)
    target_compile_options(playground_recorder PRIVATE -Og)
endif()
