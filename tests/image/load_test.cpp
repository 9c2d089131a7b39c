#include <steps/system.hpp>

#include "pictures.hpp"

namespace steps::test {
namespace {

TEST_CASE("a file loads whatever its name") {
    const ScratchDir folder;
    for (const char* name : {"really a pgm.JPG", "Größe 写真.png", ".hidden"}) {
        write_file(folder.path() / to_path(name), "P2 1 1 255 42\n");
        check_same(load_image(folder.path() / to_path(name)), {1, 1, 1, {42}});
    }
}

TEST_CASE("a format that is not read is named") {
    const std::string rest(20, 'x');
    check_unreadable("RIFF1234WEBPVP8 " + rest, "WebP");
    check_unreadable(big_endian(24, 4) + "ftypheic" + rest, "HEIC");
    check_unreadable(big_endian(24, 4) + "ftypmif1" + rest, "HEIC");
    check_unreadable(big_endian(24, 4) + "ftypavif" + rest, "AVIF");
    check_unreadable("GIF89a" + rest, "GIF");
    check_unreadable("II" + little_endian(42, 2) + rest, "TIFF");
    check_unreadable("<!DOCTYPE html>", "web page");
    check_unreadable("BMW service notes, page 1", "not a PNG, JPEG, BMP or PNM");
    check_unreadable("G", "not a PNG, JPEG, BMP or PNM");
}

TEST_CASE("an input that is no picture file is refused with its name and the cause") {
    const ScratchDir folder;
    check_throws([&] { load_image(folder.path() / "a.png"); }, "a.png': there is no such file");
    check_throws([&] { load_image(folder.path()); }, "folder");
    check_throws([&] { load_image("/dev/null"); }, "device");
    check_unreadable("", "empty");
}

TEST_CASE("the caller can refuse a picture by its header") {
    const ScratchDir folder;
    write_file(folder.path() / "a", "P5 20000 10000 255\n");
    const auto refuse = [](std::size_t pixels) { throw InputError{std::to_string(pixels)}; };
    check_throws([&] { load_image(folder.path() / "a", refuse); }, "200000000");
}

TEST_CASE("a channel can be taken out and put back") {
    Image image{2, 1, 2, {1, 2, 3, 4}};
    check_same(get_channel(image, 1), {2, 1, 1, {2, 4}});
    set_channel(image, 0, {2, 1, 1, {8, 9}});
    check_same(image, {2, 1, 2, {8, 2, 9, 4}});
    CHECK_THROWS(get_channel(image, 2));
    CHECK_THROWS(set_channel(image, 0, {1, 1, 1, {8}}));
}

}  // namespace
}  // namespace steps::test
