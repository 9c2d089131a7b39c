if(NOT TARGET steps::image)
    return()
endif()

# The tests make their own files: PNG through zlib alone, and JPEG through libjpeg.
find_package(ZLIB REQUIRED)
find_package(JPEG REQUIRED)

steps_add_test(image
    SOURCES bmp_test.cpp frames_test.cpp jpeg_test.cpp load_test.cpp plain_png.cpp png_test.cpp
        pnm_test.cpp save_test.cpp
    LINKS steps::pictures JPEG::JPEG ZLIB::ZLIB)
