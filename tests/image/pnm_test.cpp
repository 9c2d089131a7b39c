#include "pictures.hpp"

namespace steps::test {
namespace {

TEST_CASE("text and binary PNM give the same pixels") {
    const Image bits{9, 2, 1, {0, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0}};
    check_same(load_bytes("P1\n9 2\n101111110\n0 1 1 1 1 1 1 1 1"), bits);
    check_same(load_bytes("P4\n9 2\n" + bytes({0b1011'1111, 0x7F, 0b0111'1111, 0x80})), bits);

    const Image grey{3, 1, 1, {10, 32, 35}};  // As text: a line break, a space and a #.
    check_same(load_bytes("P2\n3 1\n255\n10 32 35"), grey);
    check_same(load_bytes("P5\n3 1\n255\n\n #"), grey);

    const Image pixels{1, 2, 3, {1, 2, 3, 4, 5, 6}};
    check_same(load_bytes("P3 1 2 255 1 2 3 4 5 6\n"), pixels);
    check_same(load_bytes("P6 1 2 255 " + bytes({1, 2, 3, 4, 5, 6})), pixels);
}

TEST_CASE("PNM may have comments and Windows line ends") {
    const Image grey{2, 1, 1, {10, 200}};
    check_same(load_bytes("P2\r\n# 9 9\r\n2\t1 # sides\r\n255\r\n10 # left\r\n200\r\n"), grey);
    check_same(load_bytes("P5\r\n2 1\r\n255\r\n" + bytes({10, 200})), grey);
    check_same(load_bytes("P5\r2 1\r255\r" + bytes({10, 200})), grey);
    check_same(load_bytes("P5 2 1 255# last\n" + bytes({10, 200})), grey);
}

TEST_CASE("PNM samples are scaled from their maximum") {
    check_same(load_bytes("P5 3 1 15\n" + bytes({0, 7, 15})), {3, 1, 1, {0, 119, 255}});
    check_same(load_bytes("P5 2 1 65535\n" + bytes({0x12, 0x34, 0xFF, 0x00})),
               {2, 1, 1, {18, 254}});
    check_same(load_bytes("P6 1 1 1023\n" + bytes({3, 255, 2, 0, 0, 4})), {1, 1, 3, {255, 128, 1}});
    check_same(load_bytes("P2 2 1 1000 500 1000\n"), {2, 1, 1, {128, 255}});
}

TEST_CASE("PNM is refused wherever it is cut off") {
    for (const char* file : {"P1 2 1 10", "P2 2 1 255 7 255", "P3 1 1 # c\n255 1 2 128",
                             "P4 9 1 ab", "P5 2 1 255 ab", "P5 1 1 65535 ab", "P6 1 1 255 abc"}) {
        CAPTURE(file);
        check_every_cut(file);
    }
}

TEST_CASE("PNM that contradicts itself is refused") {
    for (const char* file : {"P2 1 1 9 10\n", "P5 1 1 9 a", "P1 1 1 2", "P2 1 1 0 0\n",
                             "P2 1 1 65536 0\n", "P2 -1 1 9 0\n", "P2 2 1 9 1.5 2\n"}) {
        check_unreadable(file, "damaged");
    }
}

TEST_CASE("a PNM header cannot claim more than the limit or than its file could hold") {
    for (const char* file :
         {"P5 0 1 255 a", "P5 4294967296 4294967296 255 a", "P5 18446744073709551617 1 255 a"}) {
        check_unreadable(file, "limit");
    }
    check_unreadable("P6 500000000 1 255 abc", "cut off");
}

}  // namespace
}  // namespace steps::test
