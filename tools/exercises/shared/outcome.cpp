#include "shared/outcome.hpp"

namespace exercises {

void Mailbox::put_answer(const Answer& answer) const {
    write_text(folder_ / "name", answer.name);
    write_text(folder_ / "file", answer.file);
    write_text(folder_ / "text", answer.text);
}

Answer Mailbox::answer() const {
    return {read_text(folder_ / "name"), read_text(folder_ / "file"), read_text(folder_ / "text")};
}

void Mailbox::put_stage(const std::string& stage) const {
    write_text(folder_ / "stage", stage);
}

std::string Mailbox::stage() const {
    return fs::exists(folder_ / "stage") ? read_text(folder_ / "stage") : "";
}

void Mailbox::put_outcome(const Outcome& outcome) const {
    write_text(folder_ / "outcome",
               std::to_string(static_cast<int>(outcome.status)) + '\n' + outcome.message);
}

std::optional<Outcome> Mailbox::take_outcome() const {
    if (!fs::exists(folder_ / "outcome")) {
        return std::nullopt;
    }
    const std::string text = read_text(folder_ / "outcome");
    fs::remove(folder_ / "outcome");
    fs::remove(folder_ / "stage");
    return Outcome{static_cast<Status>(std::stoi(text)), text.substr(text.find('\n') + 1)};
}

}  // namespace exercises
