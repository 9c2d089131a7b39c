#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <steps/system.hpp>

#include "pictures.hpp"
#include "plain_png.hpp"

namespace steps::test {
namespace {

namespace fs = std::filesystem;

const Image picture = random_image(37, 29, 3);

/// A folder that holds one file, which a failed save must leave as it was.
struct Folder : ScratchDir {
    Folder() { write_file(old, "old"); }

    void check_untouched() const {
        CHECK(read_file(old) == "old");
        CHECK(std::distance(fs::directory_iterator{path()}, {}) == 1);
    }

    fs::path old = path() / "old.png";
};

void check_unwritable(const fs::path& path, std::string_view cause) {
    check_throws([&] { check_output(path); }, cause);
    check_throws([&] { save_image(path, picture); }, cause);
}

/// Permissions do not bind root, so while this lives root acts as the user "nobody".
struct OrdinaryUser {
    ~OrdinaryUser() { CHECK((!switched || seteuid(0) == 0)); }
    bool switched = geteuid() == 0 && seteuid(65534) == 0;
};

TEST_CASE_FIXTURE(Folder, "a saved picture holds the same pixels in any channels") {
    for (std::size_t channels = 1; channels <= 4; ++channels) {
        const fs::path file = path() / to_path("Größe 写真.PNG");
        save_image(file, random_image(13, 7, channels));
        check_same(decode_png(read_file(file)), random_image(13, 7, channels));
    }
}

TEST_CASE_FIXTURE(Folder, "a side of over a million pixels is saved and loaded") {
    save_image(old, random_image(1'000'003, 1, 1));
    check_same(load_image(old), random_image(1'000'003, 1, 1));
}

TEST_CASE_FIXTURE(Folder, "a colour profile is saved unless it is broken") {
    Image tagged = picture;
    tagged.colour_profile = random_image(400, 1, 1).pixels;
    save_image(old, tagged);
    check_same(load_image(old), picture);
    CHECK(load_image(old).colour_profile.empty());

    tagged.colour_profile = colour_profile();
    save_image(old, tagged);
    CHECK(load_image(old).colour_profile == tagged.colour_profile);
}

TEST_CASE_FIXTURE(Folder, "checking an output changes nothing") {
    check_output(old);
    check_output(path() / "new.png");
    check_untouched();
}

TEST_CASE_FIXTURE(Folder, "an output that cannot be a PNG file is refused") {
    for (const char* name : {"a.jpg", "a.png.txt", "a", "png"}) {
        check_unwritable(path() / name, "must end in .png");
    }
    check_unwritable(path(), "it is a folder");
    check_unwritable(path() / "missing" / "a.png", "there is no folder");
    check_unwritable(old / "a.png", "there is no folder");
    check_unwritable(path() / (std::string(300, 'a') + ".png"), "too long");
    check_throws([&] { check_output(old, 25'000, 20'001); }, "500000000");
    CHECK_THROWS(save_image(old, {2, 2, 1, {1, 2, 3}}));
    check_untouched();
}

TEST_CASE_FIXTURE(Folder, "a pipe is not replaced by a picture") {
    const fs::path pipe = path() / "pipe.png";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    check_unwritable(pipe, "a device or a pipe");
    CHECK(is_fifo(pipe));
}

TEST_CASE_FIXTURE(Folder, "a link is kept and its target is written") {
    for (const std::string target : {"old.png", "not yet there.png"}) {
        const fs::path link = path() / ("to " + target);
        fs::create_symlink(target, link);
        save_image(link, picture);
        CHECK(is_symlink(link));
        check_same(load_image(path() / target), picture);
    }
    fs::create_symlink("loop.png", path() / "loop.png");
    check_unwritable(path() / "loop.png", "symbolic links");
}

TEST_CASE_FIXTURE(Folder, "a replaced file keeps its permissions") {
    fs::permissions(old, fs::perms{0640});
    save_image(old, picture);
    CHECK(fs::status(old).permissions() == fs::perms{0640});
}

TEST_CASE("a read-only file or folder is refused and so is an unreadable input") {
    const OrdinaryUser user;
    SKIP_UNLESS(geteuid() != 0, "there is no user here whom permissions bind");
    const Folder folder;
    fs::permissions(folder.old, fs::perms::none);
    check_throws([&] { load_image(folder.old); }, "Permission denied");
    fs::permissions(folder.old, fs::perms{0444});
    check_unwritable(folder.old, "Permission denied");
    fs::permissions(folder.path(), fs::perms{0555});
    check_unwritable(folder.path() / "new.png", "Permission denied");
    fs::permissions(folder.path(), fs::perms{0755});
    folder.check_untouched();
}

TEST_CASE_FIXTURE(Folder, "a write that fails part of the way leaves the old file and no other") {
    rlimit before{};
    REQUIRE(getrlimit(RLIMIT_FSIZE, &before) == 0);
    const rlimit small{100, before.rlim_max};
    for (const std::size_t side : {10, 300}) {  // One fails on closing, and one on writing.
        REQUIRE(setrlimit(RLIMIT_FSIZE, &small) == 0);
        check_throws<EnvironmentError>([&] { save_image(old, random_image(side, side, 3)); },
                                       "File too large");
        REQUIRE(setrlimit(RLIMIT_FSIZE, &before) == 0);
        check_untouched();
    }
}

}  // namespace
}  // namespace steps::test
