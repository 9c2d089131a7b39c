#include "edge_list.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "text_lines.hpp"

namespace sparse_matrix {
namespace {

using Fields = std::vector<std::string_view>;

constexpr std::size_t longest_id = 256;

std::string_view trim(std::string_view text, std::string_view unwanted) {
    text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

/// Cuts `line` at each `separator` outside quotes. A space stands for any run of spaces and tabs.
void split(std::string_view line, char separator, Fields& fields) {
    fields.clear();
    bool in_quotes = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i == line.size() ||
            (!in_quotes && (line[i] == separator || (separator == ' ' && line[i] == '\t')))) {
            if (separator != ' ' || i > start) {
                fields.push_back(trim(line.substr(start, i - start), " \t\""));
            }
            start = i + 1;
        } else if (line[i] == '"') {
            in_quotes = !in_quotes;
        }
    }
}

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_whole_number(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

/// Nothing if `text` is not a whole number below 2^32.
std::optional<std::uint32_t> to_number(std::string_view text) {
    std::uint32_t number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return is_whole_number(text) && result.ec == std::errc{} ? std::optional{number} : std::nullopt;
}

bool starts_like_a_number(std::string_view text) {
    const std::string_view unsigned_part = trim(text, "+-.");
    return !unsigned_part.empty() && is_digit(unsigned_part.front());
}

/// A spreadsheet writes one of these in a cell whose formula failed.
bool starts_with_cell_error(std::string_view text) {
    constexpr std::array errors{"#CALC!", "#DIV/0!", "#ERROR!", "#N/A",    "#NAME?",
                                "#NULL!", "#NUM!",   "#REF!",   "#SPILL!", "#VALUE!"};
    return std::any_of(errors.begin(), errors.end(),
                       [&](const char* error) { return text.starts_with(error); });
}

/// The first field of a header that has one of these names, or else the first that starts with the
/// first name. Case, punctuation and the words "node" and "id" make no difference, so "FromNodeId"
/// has the name "from".
std::optional<std::size_t> find_column(const Fields& header,
                                       std::initializer_list<std::string_view> names) {
    std::optional<std::size_t> similar;
    for (std::size_t column = 0; column < header.size(); ++column) {
        std::string name = lower_case(header[column]);
        std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
        for (const std::string_view word : {"node", "id"}) {
            if (const std::size_t place = name.find(word); place != std::string::npos) {
                name.erase(place, word.size());
            }
        }
        if (std::find(names.begin(), names.end(), name) != names.end()) {
            return column;
        }
        if (!similar && name.starts_with(*names.begin())) {
            similar = column;
        }
    }
    return similar;
}

class Reader {
public:
    Reader(const std::filesystem::path& path, bool undirected, const SizeCheck& check_size)
        : lines_{path}, check_size_{check_size}, list_{.undirected = undirected} {}

    EdgeList read() && {
        for (std::string line; lines_.read(line);) {
            const std::string_view text = trim(line, " \t,;\"");  // Spreadsheets add these.
            if (is_comment(text)) {
                read_comment(text);
            } else if (!text.empty()) {
                read_fields(line);
            }
        }
        if (list_.edges < promised_edges_) {
            lines_.refuse_file(fmt::format("the size line promises {} entries, but the file has {}",
                                           promised_edges_, list_.edges));
        }
        if (list_.edges == 0) {
            lines_.refuse_file("the file has no edges. Each edge is a line with two node ids.");
        }
        if (named_edges_ > 0 && 2 * named_edges_ < list_.edges) {
            lines_.refuse_file(
                "the line below the header has names, but most edges have numbers. If that line is "
                "not an edge, delete it. If it is, give every node a name that starts with a "
                "letter.");
        }
        if (starts_with_size_line()) {
            lines_.refuse_file(
                "the first line of numbers looks like Matrix Market's size line, but the file has "
                "no banner line. Add one at the top, such as: %%MatrixMarket matrix coordinate "
                "pattern general. If those numbers are an edge, move them to the end of the file.");
        }
        check_size_(list_.graph.nodes, list_.graph.links.size());
        if (!is_matrix_market_) {
            number_by_id();
        }
        remove_repeats(list_.graph.links);
        return std::move(list_);
    }

private:
    /// Among the edges, a comment needs a space after its sign, because "#opencl" may be a name.
    bool is_comment(std::string_view text) const {
        const bool has_sign = text.starts_with('#') || text.starts_with('%');
        const std::string_view rest = trim(text, "#%");
        return has_sign && !starts_with_cell_error(text) &&
               (!separator_ || rest.empty() || rest.starts_with(' '));
    }

    /// Each collection has a comment at the top that says what kind of graph follows.
    void read_comment(std::string_view comment) {
        if (separator_) {
            return;
        }
        const std::string text = lower_case(trim(comment, "#% \t"));
        Fields words;
        split(text, ' ', words);
        words.resize(5);
        if (text.starts_with("matrixmarket") && !is_matrix_market_) {
            const bool is_symmetric = words[4].ends_with("symmetric") || words[4] == "hermitian";
            if (words[2] != "coordinate" || !(is_symmetric || words[4] == "general")) {
                lines_.refuse_line(
                    "only Matrix Market's coordinate format is a list of edges. Expected a line "
                    "such as: %%MatrixMarket matrix coordinate real general");
            }
            is_matrix_market_ = true;
            list_.undirected |= is_symmetric;
        } else if (comment.starts_with('%') && !is_matrix_market_) {  // KONECT
            is_bipartite_ |= words[0] == "bip";
            list_.undirected |= words[0] == "bip" || words[0] == "sym";
        } else if (comment.starts_with('#')) {  // SNAP
            list_.undirected |= text.starts_with("undirected graph");
        }
    }

    void read_fields(std::string_view line) {
        if (separator_) {
            split(line, *separator_, fields_);
            read_edge();
            return;
        }
        // The first line that is no comment decides how all the lines are cut.
        const std::size_t place = line.find_first_of(",;|\t");
        separator_ = place == std::string_view::npos ? ' ' : line[place];
        split(line, *separator_, fields_);
        const bool is_header = std::none_of(fields_.begin(), fields_.end(), starts_like_a_number) &&
                               !starts_with_cell_error(fields_.front());
        if (is_header && !is_matrix_market_) {
            read_header();
            return;
        }
        if (separator_ == '\t') {  // Some files mix tabs and spaces.
            separator_ = ' ';
            split(line, ' ', fields_);
        }
        if (is_matrix_market_) {
            read_size_line();
        } else {
            read_edge();
            std::transform(fields_.begin(), fields_.end(), std::back_inserter(first_numbers_),
                           to_number);
        }
    }

    /// Without its banner, a Matrix Market file's size line has been read as an edge with a weight.
    /// That weight is then the number of the other edges. Since this can be chance, the others must
    /// also have no weight, or else the line must describe a square with room for every node.
    bool starts_with_size_line() const {
        if (first_numbers_.size() != 3 || list_.edges == 1 ||
            first_numbers_[2] != list_.edges - 1) {
            return false;
        }
        return edges_with_more_columns_ == 1 ||
               (first_numbers_[0] == first_numbers_[1] && first_numbers_[0] >= list_.graph.nodes);
    }

    void read_header() {
        const auto from = find_column(fields_, {"source", "src", "from"});
        const auto to = find_column(fields_, {"target", "destination", "dest", "dst", "to"});
        // A first column with no name holds the numbers of the rows, as pandas and R write them.
        const std::size_t first = fields_.front().empty() ? 1 : 0;
        is_header_certain_ = from && to;
        from_column_ = from && to ? *from : first;
        to_column_ = from && to ? *to : first + 1;
        if (to_column_ >= fields_.size()) {
            lines_.refuse_line(
                "expected two node ids, or a header that names two columns. Put # before a title.");
        }
        if (to == from_column_ || from == to_column_) {
            lines_.refuse_line(
                "the header names only one end of an edge. Call the two columns source and "
                "target.");
        }
        header_size_ = fields_.size();
        list_.columns =
            fmt::format(R"(from "{}" to "{}")", fields_[from_column_], fields_[to_column_]);
    }

    void read_size_line() {
        if (fields_.size() != 3) {
            lines_.refuse_line("expected Matrix Market's size line: rows, columns and entries");
        }
        list_.graph.nodes = number_in(fields_[0]);
        promised_edges_ = number_in(fields_[2]);
        if (number_in(fields_[1]) != list_.graph.nodes) {
            lines_.refuse_line(fmt::format("a graph's matrix is square, but this one is {} by {}",
                                           fields_[0], fields_[1]));
        }
        check_size_(list_.graph.nodes, promised_edges_);
    }

    void read_edge() {
        if (fields_.size() <= std::max(from_column_, to_column_)) {
            lines_.refuse_line(fmt::format("expected node ids in columns {} and {}, but found {}",
                                           from_column_ + 1, to_column_ + 1,
                                           fields_.size() == 1 ? "one column" : "too few columns"));
        }
        if (header_size_ > 0 && fields_.size() > header_size_ && !fields_[header_size_].empty()) {
            lines_.refuse_line(fmt::format(
                "the line has {} columns, but the header has {}. Name every column, and put quotes "
                "around a name that has a space or a separator.",
                fields_.size(), header_size_));
        }
        if (is_matrix_market_ && list_.edges == promised_edges_) {
            lines_.refuse_line(fmt::format("the size line promises only {} entries", list_.edges));
        }
        // The first edge decides whether the nodes have names or numbers.
        if (is_header_certain_ && (list_.edges == 0 || named_edges_ > 0)) {
            const bool has_numbers = starts_like_a_number(fields_[from_column_]) &&
                                     starts_like_a_number(fields_[to_column_]);
            named_edges_ += has_numbers ? 0 : 1;
        }
        // The two columns of a bipartite graph hold different nodes, and each counts from 1.
        const std::uint32_t from = node_of(fields_[from_column_], is_bipartite_ ? "left " : "");
        const std::uint32_t to = node_of(fields_[to_column_], is_bipartite_ ? "right " : "");
        list_.graph.links.push_back({from, to});
        if (list_.undirected) {
            list_.graph.links.push_back({to, from});
        }
        edges_with_more_columns_ += fields_.size() > 2 ? 1 : 0;
        if (++list_.edges % 65'536 == 0) {
            check_size_(list_.graph.nodes, list_.graph.links.size());
        }
    }

    std::uint32_t number_in(std::string_view field) const {
        const std::optional<std::uint32_t> number = to_number(field);
        if (!number) {
            lines_.refuse_line(fmt::format(R"("{:.40}" is not a whole number below 2^32)", field));
        }
        return *number;
    }

    [[noreturn]] void refuse_id(std::string_view field) const {
        const bool may_be_header = list_.edges == 0 && !starts_like_a_number(field);
        lines_.refuse_line(fmt::format(
            R"("{:.40}" is not a node id. An id is a whole number, written with digits only.{})",
            field,
            may_be_header
                ? " Only the first line can be a header, so put # before any title. If the "
                  "nodes have names, the header must call the columns source and target."
                : ""));
    }

    std::uint32_t node_of(std::string_view field, std::string_view side) {
        if (is_matrix_market_) {
            const std::uint32_t number = number_in(field);
            if (number < 1 || number > list_.graph.nodes) {
                lines_.refuse_line(fmt::format("{} is outside the size line's range of 1 to {}",
                                               number, list_.graph.nodes));
            }
            return number - 1;
        }
        if (starts_with_cell_error(field)) {
            lines_.refuse_line(
                fmt::format(R"("{:.40}" is not a node id. It is a spreadsheet's error.)", field));
        }
        if (field.empty() || field.size() > longest_id) {
            lines_.refuse_line(fmt::format("a node id has 1 to {} bytes, but this one has {}",
                                           longest_id, field.size()));
        }
        if (named_edges_ == 0) {
            if (!is_whole_number(field)) {
                refuse_id(field);
            }
            // Numbers stay text too, because some collections have ids that 64 bits cannot hold.
            field.remove_prefix(std::min(field.find_first_not_of('0'), field.size() - 1));
        }
        const auto next = static_cast<std::uint32_t>(nodes_.size());
        const auto found = nodes_.try_emplace(std::string{side}.append(field), next).first;
        list_.graph.nodes = nodes_.size();
        return found->second;
    }

    /// Numbers the nodes in the order of their ids, so that the order of the lines has no effect.
    void number_by_id() {
        std::vector<std::pair<std::string, std::uint32_t>> sorted(nodes_.begin(), nodes_.end());
        std::sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) {
            return a.first.size() != b.first.size() ? a.first.size() < b.first.size() : a < b;
        });
        std::vector<std::uint32_t> new_number(sorted.size());
        for (auto& [id, old_number] : sorted) {
            new_number[old_number] = static_cast<std::uint32_t>(list_.graph.ids.size());
            list_.graph.ids.push_back(std::move(id));
        }
        for (Link& link : list_.graph.links) {
            link = {new_number[link.from], new_number[link.to]};
        }
    }

    TextLines lines_;
    const SizeCheck& check_size_;
    EdgeList list_;
    std::unordered_map<std::string, std::uint32_t> nodes_;  // Numbered as they first appear.
    Fields fields_;
    std::optional<char> separator_;  // None until a line that is no comment has been read.
    std::size_t from_column_ = 0;
    std::size_t to_column_ = 1;
    std::size_t header_size_ = 0;     // 0 if there is no header.
    bool is_header_certain_ = false;  // Any other line of two words might be an edge.
    std::size_t named_edges_ = 0;
    bool is_bipartite_ = false;
    bool is_matrix_market_ = false;
    std::size_t promised_edges_ = 0;
    std::vector<std::optional<std::uint32_t>> first_numbers_;  // Of a first line that is an edge.
    std::size_t edges_with_more_columns_ = 0;
};

}  // namespace

EdgeList read_edge_list(const std::filesystem::path& path, bool undirected,
                        const SizeCheck& check_size) {
    return Reader{path, undirected, check_size}.read();
}

}  // namespace sparse_matrix
