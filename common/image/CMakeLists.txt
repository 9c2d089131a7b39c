steps_require(PNG APT libpng-dev BREW libpng VCPKG libpng)
steps_require(JPEG APT libjpeg-dev BREW jpeg-turbo VCPKG libjpeg-turbo)

add_library(steps_image STATIC
    src/bmp.cpp
    src/image.cpp
    src/jpeg.cpp
    src/load.cpp
    src/orientation.cpp
    src/png.cpp
    src/pnm.cpp
    src/save.cpp
    src/source.cpp)
add_library(steps::image ALIAS steps_image)
steps_make_component(image)
target_link_libraries(steps_image PUBLIC steps::common PRIVATE PNG::PNG JPEG::JPEG)
