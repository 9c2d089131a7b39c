# steps_missing(<what> APT <package> BREW <package> VCPKG <package>)
# Stops, and names the package that provides <what> on each system.
function(steps_missing what)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "APT;BREW;VCPKG" "")
    message(FATAL_ERROR "${what} was not found. Install it and run CMake again:\n"
        "  Debian, Ubuntu:  sudo apt install ${arg_APT}\n"
        "  macOS:           brew install ${arg_BREW}\n"
        "  Windows:         the vcpkg port ${arg_VCPKG}, which vcpkg.json lists\n")
endfunction()

# steps_require(<CMake package> APT <package> BREW <package> VCPKG <package>)
# find_package, with a message that says what to install.
macro(steps_require package)
    find_package(${package} QUIET)
    if(NOT ${package}_FOUND)
        steps_missing(${package} ${ARGN})
    endif()
endmacro()
