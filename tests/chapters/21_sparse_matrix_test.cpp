#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/random.hpp>

#include "21_sparse_matrix/edge_list.hpp"
#include "21_sparse_matrix/page_rank.hpp"
#include "21_sparse_matrix/plain_loop.hpp"
#include "21_sparse_matrix/seeded.hpp"
#include "21_sparse_matrix/tuned/product.hpp"
#include "support/contract.hpp"

using namespace steps::test;
using namespace sparse_matrix;

Chapter steps::test::chapter_under_test() {
    return {.name = "21_sparse_matrix",
            .small_run = {"--size", "37", "--iterations", "2", "--both-tuned"},
            .size_options = {"--size", "--iterations", "--length"},
            .huge_run = {"--size", "100000000"}};
}

namespace {

using Lengths = std::vector<cl_uint>;

std::map<std::string, Multiply> all_products(const steps::Lab& lab, const Matrix& matrix) {
    const DeviceMatrix on_device = upload(lab, matrix);
    return {{"item_per_row", item_per_row(lab, on_device)},
            {"group_per_row", group_per_row(lab, on_device)},
            {"gpu_blocks", tuned::Product{lab, on_device, tuned::Blocks::for_gpu}},
            {"cpu_blocks", tuned::Product{lab, on_device, tuned::Blocks::for_cpu}}};
}

/// Checks every product exactly, twice, on a matrix of 501 columns whose rows have these lengths.
void check_products(const steps::Lab& lab, const Lengths& lengths) {
    steps::Random random{7};
    Matrix matrix{.starts = Lengths(lengths.size() + 1, 0)};
    std::partial_sum(lengths.begin(), lengths.end(), matrix.starts.begin() + 1);
    matrix.columns = random.integers<cl_uint>(matrix.starts.back(), 0, 500);
    matrix.values = random.integers<float>(matrix.starts.back(), 1, 4);
    for (const auto& [name, product] : all_products(lab, matrix)) {
        const std::string what = name + " on " + std::to_string(lengths.size()) + " rows";
        INFO(what);
        for (int call = 0; call < 2; ++call) {
            const std::vector<float> x = random.integers<float>(501, 1, 9);
            std::vector<float> expected;
            std::size_t entry = 0;
            for (const cl_uint length : lengths) {
                float& sum = expected.emplace_back(0.0F);
                for (cl_uint i = 0; i < length; ++i, ++entry) {
                    sum += matrix.values[entry] * x[matrix.columns[entry]];
                }
            }
            const cl::Buffer on_device = lab.upload(x);
            const cl::Buffer y = lab.output<float>(lengths.size());
            product(on_device, y);
            check_matches(steps::compare(lab.download<float>(y), expected));
        }
    }
}

EdgeList read_text(std::string_view text, bool undirected = false) {
    const ScratchDir folder;
    write_file(folder.path() / "edges", text);
    return read_edge_list(folder.path() / "edges", undirected, [](std::size_t, std::size_t) {});
}

/// "1>2 2>1 ", with the file's own ids.
std::string links_in(std::string_view text, bool undirected = false) {
    const Graph graph = read_text(text, undirected).graph;
    std::string links;
    for (const Link& link : graph.links) {
        links += id_of(graph, link.from) + ">" + id_of(graph, link.to) + " ";
    }
    return links;
}

Run run_on_file(const std::string& path, const Words& more = {}) {
    return run_program("21_sparse_matrix", join({"--input", path}, more));
}

}  // namespace

TEST_CASE("every product is exact on empty rows and on rows around the size of a block") {
    const steps::Lab lab{steps::choose_device()};
    steps::Random random{3};
    Lengths mostly_empty(9001, 0);
    mostly_empty[4500] = 3;
    for (const Lengths& lengths :
         {Lengths{1}, Lengths{0, 2, 0}, Lengths{1024, 1024, 1, 1024, 1023, 1025, 0, 2047},
          Lengths{4096, 3, 4096, 4097, 4093}, Lengths{0, 140'001, 0, 5, 9000}, mostly_empty,
          Lengths(2500, 1), random.integers<cl_uint>(1003, 0, 70)}) {
        check_products(lab, lengths);
    }
}

TEST_CASE("a NaN in x reaches only the rows that use it") {
    const steps::Lab lab{steps::choose_device()};
    const Matrix matrix{
        .starts = {0, 1, 2, 5}, .columns = {1, 0, 1, 2, 1}, .values = {1, 2, 3, 4, 5}};
    const cl::Buffer x = lab.upload(std::vector{std::numeric_limits<float>::quiet_NaN(), 1.F, 2.F});
    for (const auto& named : all_products(lab, matrix)) {
        INFO(named.first);
        const cl::Buffer y = lab.output<float>(3);
        named.second(x, y);
        const std::vector<float> result = lab.download<float>(y);
        CHECK(result[0] == 1);
        CHECK(std::isnan(result[1]));
        CHECK(result[2] == 16);
    }
}

TEST_CASE("the tuned kernels have no race or stray access when rows are cut into pieces") {
    NEEDS_OCLGRIND();
    check_clean(run_under_oclgrind(
        "21_sparse_matrix", {"--rows", "uneven", "--size", "151", "--length", "3", "--both-tuned"},
        {"--max-wgsize", "4"}));
}

TEST_CASE("seeded matrices have ascending columns and the rows that their kind promises") {
    for (const Rows kind : {Rows::banded, Rows::even, Rows::uneven}) {
        const Matrix matrix = seeded_matrix(kind, 2003, 7, 5);
        REQUIRE(matrix.rows() == 2003);
        CHECK(matrix.values.size() == 2003 * 7);
        CHECK((kind == Rows::uneven ? longest_row(matrix) > 700 : longest_row(matrix) == 7));
        bool ascend = true;
        for (std::size_t row = 0; row < matrix.rows(); ++row) {
            for (cl_uint entry = matrix.starts[row] + 1; entry < matrix.starts[row + 1]; ++entry) {
                ascend = ascend && matrix.columns[entry - 1] < matrix.columns[entry];
            }
        }
        CHECK(ascend);
        CHECK(*std::max_element(matrix.columns.begin(), matrix.columns.end()) < 2003);
    }
}

TEST_CASE("the plain loop and every port give the ranks that NetworkX gives") {
    // It has a repeated edge, a self-loop, a node with no link out and a node with no link in.
    const Graph graph = read_text("1 2\n1 3\n1 2\n2 3\n2 5\n3 1\n3 3\n4 3\n").graph;
    // networkx.pagerank(networkx.DiGraph(edges), tol=1e-14, max_iter=1000)
    const std::vector<double> expected{0.239268876946, 0.150976042682, 0.447016722271,
                                       0.049286769980, 0.113451588121};
    Profile profile;
    const std::vector<double> plain = rank_plainly(graph, 100, profile);
    for (std::size_t node = 0; node < expected.size(); ++node) {
        CHECK(std::abs(plain.at(node) - expected[node]) < 1e-9);
    }

    const steps::Lab lab{steps::choose_device()};
    const Matrix matrix = link_matrix(graph);
    const Multiply product = item_per_row(lab, upload(lab, matrix));
    for (const auto& ranks : {rank_on_host(matrix, 100), rank_with_transfers(lab, product, 5, 100),
                              rank_on_device(lab, product, 5, 100)}) {
        check_matches(steps::compare(ranks, expected, {.relative = 1e-5}));
    }
}

TEST_CASE("the tolerance covers the rounding in a row of very many equal entries") {
    Graph star{.nodes = 100'003};
    for (std::uint32_t node = 1; node < star.nodes; ++node) {
        star.links.push_back({node, 0});
    }
    const steps::Lab lab{steps::choose_device()};
    const Matrix matrix = link_matrix(star);
    Profile profile;
    check_matches(
        steps::compare(rank_on_device(lab, item_per_row(lab, upload(lab, matrix)), star.nodes, 9),
                       rank_plainly(star, 9, profile), rank_tolerance(matrix)));
}

TEST_CASE("every form of a directed edge list gives the same graph") {
    for (const char* text : {
             "1 2\n2 3\n3 1",
             ("# Directed graph (each unordered pair of nodes is saved once): a.txt\r\n"
              "# FromNodeId\tToNodeId\r\n3\t1\r\n1\t2\r\n2\t3\r\n"),
             "% asym posweighted\n% 3 3 3\n1\t2 0.5 1095742561\n2 3\t2 1095742562\n3 1 1 7\n",
             "%%MatrixMarket matrix coordinate real general\n% sym\n3 3 3\n1 2 -1\n2 3 4\n3 1 .5",
             "\xEF\xBB\xBFnode_1,node_2\r\n1,2\r\n,\r\n2,3\r\n3,1\r\n",
             "\xEF\xBB\xBF  1   2 \r\r002 3\r3 1\r1 2\r",
             "Label;Target;Source\n\"a;b\";2;1\n;\"3\";\"2\"\nc; 1; 3\n",
             "id,source_name,target_name\n7,1,2\n8,2,3\n9,3,1\n",
             "source_type,source,target\n7,1,2,\n8,2,3,\n9,3,1,\n",
             ",a,b\n0,1,2\n1,2,3\n2,3,1\n",
             "Link no\tFrom node\tTo node\n7\t1\t2\n8\t2\t3\n9\t3\t1\n",
             "1,2,-10,1289241911.7\n2,3,4,1289241941.5\n3,1,1,1289243140.3\n",
         }) {
        INFO(std::string{text});
        CHECK(links_in(text) == "1>2 2>3 3>1 ");
    }
}

TEST_CASE("an undirected edge links in both directions and a self-loop counts once") {
    const std::string both = "1>2 2>1 2>2 ";
    CHECK(links_in("# Undirected graph: a.txt\n1\t2\n2\t2\n") == both);
    CHECK(links_in("% sym unweighted\n1 2\n2 2\n2 1\n") == both);
    CHECK(links_in("%%MatrixMarket matrix coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n") ==
          both);
    CHECK(links_in("%MatrixMarket MATRIX Coordinate real Symmetric\n2 2 2\n2 1 1\n2 2 1\n") ==
          both);
    CHECK(links_in("1 2\n2 2\n", true) == both);
    CHECK(links_in("% bip unweighted\n1 1\n") == "left 1>right 1 right 1>left 1 ");
}

TEST_CASE("ids may be far apart and longer than 64 bits") {
    const char* text = "116374117927631468606 0\n18446744073709551615 116374117927631468607\n";
    CHECK(read_text(text).graph.nodes == 4);
    CHECK(links_in(text) == "18446744073709551615>116374117927631468607 116374117927631468606>0 ");
}

TEST_CASE("nodes may have names if the header names the source and the target") {
    CHECK(links_in("Target,Source\n007,\"Bo, Jr\"\n7,007\n") == "007>7 Bo, Jr>007 ");
    CHECK(links_in("source target\n#a %b\n# A comment\n") == "#a>%b ");
}

TEST_CASE("a Matrix Market file keeps the nodes that have no edge") {
    CHECK(read_text("%%MatrixMarket matrix coordinate pattern general\n9 9 1\n2 1\n").graph.nodes ==
          9);
}

TEST_CASE("a first edge with a weight is not mistaken for a size line") {
    CHECK(links_in("1 2 2\n2 3 5\n3 1 1\n") == "1>2 2>3 3>1 ");
    CHECK(links_in("1 1 2\n1 2 5\n2 3 1\n") == "1>1 1>2 2>3 ");
    CHECK(links_in("3 3 7\n1 2\n2 3\n") == "1>2 2>3 3>3 ");
    CHECK(links_in("1 2 0\n") == "1>2 ");
}

TEST_CASE("a file that is no edge list is refused with its line and the cause") {
    using namespace std::string_literals;
    const std::string market = "%%MatrixMarket matrix coordinate pattern general\n";
    for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
             {"", "no edges"},
             {"# only a comment\nfrom,to\n", "no edges"},
             {"1 2\r\n\r\n3\r\n", "line 3: expected node ids in columns 1 and 2"},
             {"1 2\n3 4x\n", "line 2: \"4x\" is not a node id"},
             {"-1 2\n", "line 1: \"-1\" is not a node id"},
             {"-1 -2\n1 2\n", "line 1: \"-1\" is not a node id"},
             {"1.5,2\n", "line 1: \"1.5\" is not a node id"},
             {"Ada,Bo\nBo,Cy\n", "line 2: \"Bo\" is not a node id"},
             {"source,target\n1,2\n2,NA\n", "line 3: \"NA\" is not a node id"},
             {"source,target\nid,id\n1,2\n2,3\n", "most edges have numbers"},
             {"My links,\nsource,target\n1,2\n", "put # before any title"},
             {"1,2\n#REF!,3\n", "line 2: \"#REF!\" is not a node id"},
             {"#REF!,3\n1,2\n", "line 1: \"#REF!\" is not a node id"},
             {"#N/A,#N/A\n1,2\n", "line 1: \"#N/A\" is not a node id"},
             {"source,target\nAda,Bo\nBo,#NAME?\n", "line 3: \"#NAME?\" is not a node id"},
             {"target,weight,origin\n1,5,6\n", "line 1: the header names only one end"},
             {"source target\nNew York Boston\n", "line 2: the line has 3 columns"},
             {"\"from\" \"to\"\n\"1\" 5 6\n", "line 2: the line has 3 columns"},
             {"%%MatrixMarket matrix coordinate real\n", "line 1: only Matrix Market's coord"},
             {"source,target\nAda,\n", "line 2: a node id has 1 to 256 bytes"},
             {"1 " + std::string(257, '2'), "line 1: a node id has 1 to 256 bytes"},
             {"Links\n1 2\n", "line 1: expected two node ids"},
             {"\xFF\xFE"s + "1\0 \0"s, "UTF-16"},
             {"PK\3\4", "unpack"},
             {std::string(70'000, '1'), "line 1: the line is longer than the limit"},
             {"%%MatrixMarket matrix array real general\n", "line 1: only Matrix Market's coord"},
             {market + "3 3\n", "line 2: expected Matrix Market's size line"},
             {market + "3 4 1\n1 2\n", "line 2: a graph's matrix is square"},
             {market + "3 3 99999999999\n", "line 2: \"99999999999\" is not a whole number"},
             {market + "3 3 1\n0 2\n", "line 3: 0 is outside"},
             {market + "3 3 1\n1 4\n", "line 3: 4 is outside"},
             {market + "3 3 2\n1 2\n", "promises 2 entries, but the file has 1"},
             {market + "3 3 1\n1 2\n2 3\n", "line 4: the size line promises only 1"},
             {"3 3 2\n1 2\n2 3\n", "no banner line"},
             {"% A comment\n3 4 2\n1 2\n2 4\n", "no banner line"},
             {"3 3 2\n1 2 0.5\n2 3 7\n", "no banner line"},
         }) {
        CHECK_THROWS_WITH_AS(read_text(bad.first), doctest::Contains(bad.second.c_str()),
                             steps::InputError);
    }
}

TEST_CASE("--input reads a gzip file and refuses one that is cut short") {
    SKIP_UNLESS(is_installed("gzip"), "gzip is not installed");
    const ScratchDir folder;
    write_file(folder.path() / "a.txt", "10 77\n20 77\n77 5000000000\n5000000000 77\n");
    REQUIRE(run_command({"gzip", folder.text("a.txt")}).exit_code == 0);
    const Run run = run_on_file(folder.text("a.txt.gz"), {"--iterations", "99"});
    check_passes(run, "Read 4 directed edges");
    CHECK(contains(run.out, "  node\n  0.47973"));
    CHECK(contains(run.out, " 1  5000000000\n"));

    const std::string whole = read_file(folder.path() / "a.txt.gz");
    write_file(folder.path() / "cut.gz", whole.substr(0, whole.size() - 6));
    check_refuses(run_on_file(folder.text("cut.gz")), 2, "ends too early");
}

TEST_CASE("files and options that cannot be used are refused") {
    const ScratchDir folder;
    check_refuses(run_on_file(folder.text("missing.txt")), 2, "cannot open");
    check_refuses(run_on_file(folder.text()), 2, "cannot read");
    write_file(folder.path() / "huge.mtx",
               "%%MatrixMarket matrix coordinate pattern general\n4000000000 4000000000 1\n1 1\n");
    check_refuses(run_on_file(folder.text("huge.mtx")), 2, "limit");
    check_refuses(run_on_file(folder.text("huge.mtx"), {"--size", "5"}), 2, "--size");
    check_refuses(run_program("21_sparse_matrix", {"--undirected"}), 2, "--input");
    check_refuses(run_program("21_sparse_matrix", {"--length", "5"}), 2, "--rows");
}

TEST_CASE("a port that loses the rank of nodes with no link out fails") {
    const KernelCopy kernels;
    kernels.replace("21_sparse_matrix/02_update_ranks.cl", "damping * total[0]", "damping");
    const Run run =
        run_program("21_sparse_matrix", {"--size", "301", "--kernel-dir", kernels.text()});
    check_fails(run, "WRONG all on device");
    CHECK(contains(run.out, "ok    product on device"));
}

TEST_CASE("a product that loses the last piece of a long row fails") {
    const KernelCopy kernels;
    kernels.replace("21_sparse_matrix/tuned/add_pieces.cl", "piece < long_row.z",
                    "piece + 1 < long_row.z");
    check_fails(run_program("21_sparse_matrix", {"--rows", "uneven", "--size", "3001",
                                                 "--both-tuned", "--kernel-dir", kernels.text()}),
                "WRONG gpu_blocks");
}
