#include "checker/commands.hpp"

#include <span>

#include <fmt/format.h>
#include <steps/error.hpp>

#include "shared/support.hpp"

namespace exercises {
namespace {

/// Judges `text`, and prints all but the last line.
Status try_text(const Exercise& exercise, const fs::path& file, const std::string& text,
                Judge& judge) {
    fmt::print("{}: {} ({})\n\n", exercise.name, exercise.title, shown(file));
    if (text == exercise.starter()) {
        fmt::print("{}\n\n", trimmed(exercise.task.substr(exercise.title.size() + 2)));
    }
    steps::finish_output();
    const Outcome outcome = judge.check(exercise, file, text);
    if (outcome.status == Status::machine_failed) {
        throw steps::EnvironmentError{trimmed(outcome.message)};
    }
    fmt::print("{}\n", outcome.message);
    return outcome.status;
}

void print_verdict(const Exercise& exercise, const fs::path& file, Status status) {
    if (status == Status::solved) {
        fmt::print("PASS: {} is solved.\n", exercise.name);
    } else if (status == Status::unavailable) {
        fmt::print("SKIP: {} cannot be checked here.\n", exercise.name);
    } else if (status == Status::refused) {
        fmt::print("SKIP: this answer to {} cannot be checked.\n", exercise.name);
    } else {
        fmt::print("FAIL: {0} is not solved yet. Edit {1}, or try `exercises hint {0}`.\n",
                   exercise.name, shown(file));
    }
    steps::finish_output();
}

/// What a check of the workspace came to.
struct Checked {
    Status status = Status::solved;
    const Exercise* exercise = nullptr;  ///< Null if there was none left to check.
    Saved saved;
};

Checked check_saved(const Commands& commands, const Exercise& exercise, const Saved& saved) {
    const fs::path file = commands.workspace.file(exercise);
    const Status status = try_text(exercise, file, saved.text, commands.judge);
    if (status == Status::solved || status == Status::unsolved) {
        commands.workspace.record(exercise, saved.text, status == Status::solved);
    }
    print_verdict(exercise, file, status);
    return {status, &exercise, saved};
}

Checked check_one(const Commands& commands, const Exercise& exercise) {
    return check_saved(commands, exercise, commands.workspace.open(exercise));
}

/// The first unsolved exercise that this machine can check.
Checked check_next(const Commands& commands) {
    std::size_t skipped = 0;
    for (const Exercise& exercise : commands.catalog) {
        if (commands.workspace.is_solved(exercise)) {
            continue;
        }
        Checked checked = check_one(commands, exercise);
        if (checked.status != Status::unavailable) {
            return checked;
        }
        fmt::print("\n");
        ++skipped;
    }
    if (skipped > 0) {
        fmt::print("SKIP: all exercises are solved, except {} that cannot be checked here.\n",
                   skipped);
        return {Status::unavailable};
    }
    fmt::print("PASS: all {} exercises are solved.\n", commands.catalog.size());
    return {Status::solved};
}

Checked check_named_or_next(const Commands& commands, const std::string& name) {
    return name.empty() ? check_next(commands)
                        : check_one(commands, find_exercise(commands.catalog, name));
}

void print_rule() {
    fmt::print("\n{:-<80}\n", "");
}

/// Looks the file up afresh each time, since many editors save by putting a new file in the old
/// one's place. Finding the same twice in a row means that the editor has finished.
Saved wait_for_save(const Commands& commands, const Checked& checked) {
    const Workspace& workspace = commands.workspace;
    fmt::print("\nWaiting for you to save. Ctrl-C stops.\n");
    steps::finish_output();
    commands.judge.warm_up();
    std::optional<Saved> before;
    std::string reported;
    while (true) {
        rest(std::chrono::milliseconds{100});
        const std::optional<Saved> now = workspace.peek(*checked.exercise);
        if (now && now != checked.saved && now == before) {
            return *now;
        }
        before = now;
        const std::string problem = now ? "" : workspace.why_unreadable(*checked.exercise);
        if (!problem.empty() && problem != reported) {
            fmt::print("Not checked: {}. Waiting for you to save again.\n", problem);
            steps::finish_output();
        }
        reported = problem;
    }
}

/// Prints the chapter's progress, and a line for each exercise. Returns how many are solved.
std::size_t list_chapter(const Workspace& workspace, std::span<const Exercise> exercises) {
    std::size_t solved = 0;
    std::string lines;
    for (const Exercise& exercise : exercises) {
        const bool done = workspace.is_solved(exercise);
        const std::optional<Saved> saved = workspace.peek(exercise);
        const bool started = saved && saved->text != exercise.starter();
        solved += done ? 1 : 0;
        lines += fmt::format("  [{}] {:<18} {:<6}  {}\n", done ? 'x' : (started ? '.' : ' '),
                             exercise.name, exercise.is_host ? "host" : "kernel", exercise.title);
    }
    fmt::print("{} ({}/{} solved)\n{}", exercises.front().chapter, solved, exercises.size(), lines);
    return solved;
}

}  // namespace

void Commands::list() const {
    std::size_t solved = 0;
    for (std::span<const Exercise> left{catalog}; !left.empty();) {
        std::size_t count = 1;
        while (count < left.size() && left[count].chapter == left.front().chapter) {
            ++count;
        }
        solved += list_chapter(workspace, left.first(count));
        left = left.subspan(count);
    }
    fmt::print("\n{} of {} solved. [x] is solved, and [.] is started.\n", solved, catalog.size());
}

Status Commands::check(const std::string& name) const {
    return check_named_or_next(*this, name).status;
}

Status Commands::check_file(const std::string& name, const fs::path& file) const {
    const Exercise& exercise = find_exercise(catalog, name);
    const Status status = try_text(exercise, file, read_text(file), judge);
    print_verdict(exercise, file, status);
    return status;
}

void Commands::hint(const std::string& name) const {
    const Exercise& exercise = find_exercise(catalog, name);
    const std::vector<std::string> hints = exercise.hints();
    const std::size_t count = workspace.take_hint(exercise, hints.size());
    for (std::size_t i = 0; i < count; ++i) {
        fmt::print("Hint {} of {}:\n{}\n", i + 1, hints.size(), excerpt(hints[i], 20));
    }
    if (count < hints.size()) {
        fmt::print("Ask again for the next hint.\n");
    } else {
        fmt::print("There are no more hints. `exercises solution {}` shows an answer.\n",
                   exercise.name);
    }
}

void Commands::solution(const std::string& name) const {
    fmt::print("{}", find_exercise(catalog, name).solution());
}

void Commands::reset(const std::string& name) const {
    const Exercise& exercise = find_exercise(catalog, name);
    if (const std::optional<fs::path> backup = workspace.reset(exercise)) {
        fmt::print("Your text is kept in {}.\n", shown(*backup));
    }
    fmt::print("{} now holds the starter.\n", shown(workspace.file(exercise)));
}

Status Commands::watch(const std::string& name) const {
    Checked checked = check_named_or_next(*this, name);
    while (checked.exercise != nullptr && checked.status != Status::unavailable) {
        if (name.empty() && checked.status == Status::solved) {
            print_rule();
            checked = check_next(*this);
        } else {
            const Saved saved = wait_for_save(*this, checked);
            print_rule();
            checked = check_saved(*this, *checked.exercise, saved);
        }
    }
    return checked.status;
}

}  // namespace exercises
