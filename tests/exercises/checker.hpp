// Running the exercise checker as a learner would, on a workspace of the test's own.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "inspect/inspector.hpp"
#include "support/test.hpp"

namespace steps::test {

using Edits = std::vector<std::pair<std::string, std::string>>;

/// Makes the checker find no Node.js.
inline const Words without_node{"PATH=/no/such/folder"};

/// The folder of the exercise `name`.
std::filesystem::path exercise_dir(const std::string& name);

/// The solution of `name`, with the first place of each edit replaced.
/// Throws if an edit finds nothing, so that a test cannot go stale.
std::string solution(const std::string& name, const Edits& edits = {});
std::string starter(const std::string& name, const Edits& edits = {});

/// A new workspace, and the checker pointed at it.
class Learner : public ScratchDir {
public:
    Run run(const Words& arguments, const Words& environment = {}) const;

    /// Runs a shell script in the workspace, in which "$0" is the checker.
    Run run_script(const std::string& script) const;
};

/// `exercises check NAME --file`, on a file called "my answer" that holds `text`.
Run check_text(const std::string& name, const std::string& text, const Words& environment = {});

/// check_text on the edited solution.
Run check_edited(const std::string& name, const Edits& edits);

/// Checks that the answer failed, and that the message holds each of `parts`.
void check_diagnosis(const Run& run, const Words& parts);

/// "my answer:N:", where N is the line of `text` that holds `part`.
std::string place_of(const std::string& text, const std::string& part);

/// Checks that `name` has hints, that its solution passes, and for host code that its starter
/// fails. tests/simulator/judge-answers.test.ts tries the starters of kernels.
void prove(const std::string& name);

/// Checks a file of answers/. It must pass if it is called EXERCISE.right_*.cpp. Any other must
/// fail, with the words that follow "// Fails with: " on its first line. EXERCISE.pocl_*.cpp is
/// checked only on PoCL, since another driver may accept it.
void check_kept_answer(const std::string& file);

}  // namespace steps::test
