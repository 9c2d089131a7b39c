#include "inspect/model/recording.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iterator>
#include <sstream>

namespace inspect {
namespace {

namespace fs = std::filesystem;

// Each structure lists its fields once, for both directions. The format is private to this file.

void fields(auto& io, Touch& t) {
    io(t.lane, t.address, t.bytes);
}

void fields(auto& io, Sample& s) {
    io(s.launch_items, s.group, s.warp, s.order, s.cost, s.ideal, s.touches);
}

void fields(auto& io, Totals& t) {
    io(t.requests, t.lanes, t.cost, t.ideal, t.bytes, t.idle, t.repeats);
}

void fields(auto& io, Place& p) {
    io(p.file, p.line, p.column);
}

void fields(auto& io, Spread& s) {
    io(s.total, s.busiest, s.workers);
}

void fields(auto& io, Site& s) {
    auto access = static_cast<Count>(s.access);
    io(s.place, access, s.array, s.totals, s.samples);
    s.access = static_cast<Access>(access);
}

template <class Element>
void fields(auto& io, std::vector<Element>& elements) {
    Count size = elements.size();
    io(size);
    elements.resize(size);
    for (Element& element : elements) {
        io(element);
    }
}

void fields(auto& io, Profile& p) {
    io(p.id, p.kernel, p.place, p.warp, p.launches, p.groups, p.items, p.largest_launch);
    io(p.uncounted_groups, p.group_size[0], p.group_size[1], p.group_size[2]);
    io(p.steps, p.global_accesses, p.local_accesses, p.steps_if_all_busiest, p.warp_steps);
    io(p.float_operations, p.integer_operations, p.barriers);
    io(p.first_repeat.line, p.first_repeat.earlier_item, p.first_repeat.later_item, p.sites);
}

struct Writer {
    std::ostringstream stream;

    void put(Count& number) { stream << std::to_string(number) << ' '; }  // In any locale.
    void put(std::string& text) { stream << std::quoted(text) << ' '; }
    void put(auto& structure) { fields(*this, structure); }
    void operator()(auto&... values) { (put(values), ...); }
};

struct Reader {
    std::ifstream stream;

    void get(Count& number) { stream >> number; }
    void get(std::string& text) { stream >> std::quoted(text); }
    void get(auto& structure) { fields(*this, structure); }
    void operator()(auto&... values) { (get(values), ...); }
};

fs::path counts_file(const fs::path& folder) {
    return folder / "counts";
}

fs::path source_file(const fs::path& folder, const std::string& id) {
    return folder / (id + ".source");
}

bool write(const fs::path& path, const std::string& text, std::ios::openmode mode) {
    std::ofstream file{path, std::ios::binary | mode};
    file << text;
    file.close();
    return !file.fail();
}

}  // namespace

bool record(const fs::path& folder, Profile profile) {
    const fs::path source = source_file(folder, profile.id);
    std::error_code error;
    if (!fs::exists(source, error) && !write(source, profile.source, std::ios::trunc)) {
        return false;
    }
    Writer writer;
    writer(profile);
    return write(counts_file(folder), writer.stream.str() + '\n', std::ios::app);
}

std::vector<Profile> take_profiles(const fs::path& folder) {
    Reader reader{std::ifstream{counts_file(folder), std::ios::binary}};
    std::vector<Profile> profiles;
    while (true) {
        Profile next;
        reader(next);
        if (!reader.stream) {  // The end, or the half record of a program that was killed.
            break;
        }
        const auto known = std::find_if(profiles.begin(), profiles.end(),
                                        [&](const Profile& other) { return other.id == next.id; });
        if (known != profiles.end()) {
            *known += next;
        } else {
            std::ifstream source{source_file(folder, next.id), std::ios::binary};
            next.source.assign(std::istreambuf_iterator<char>{source}, {});
            profiles.push_back(std::move(next));
        }
    }
    fs::remove(counts_file(folder));
    return profiles;
}

fs::path log_file(const fs::path& folder, const std::string& id) {
    return folder / (id + ".messages");
}

}  // namespace inspect
