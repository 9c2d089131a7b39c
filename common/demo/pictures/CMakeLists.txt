# Apart from steps::demo, so that a chapter without pictures builds without their libraries.
add_library(steps_pictures STATIC frames.cpp pictures.cpp shrink.cpp)
add_library(steps::pictures ALIAS steps_pictures)
steps_use(steps_pictures demo image)
