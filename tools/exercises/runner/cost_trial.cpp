// Judging a trial whose values are right by what the inspector's plugin has counted.
#include <algorithm>

#include <fmt/format.h>

#include "inspect/model/recording.hpp"
#include "inspect/report/findings.hpp"
#include "runner/sharing.hpp"
#include "runner/trials.hpp"

namespace exercises {
namespace {

/// The cause and the cure of the line that wastes most of `unit`; empty if none stands out.
std::string describe_costliest_line(const std::vector<inspect::Kernel>& kernels,
                                    const std::string& unit) {
    for (const inspect::Kernel& kernel : kernels) {
        for (const inspect::Finding& finding : inspect::findings(kernel)) {
            if (finding.row != nullptr && unit_of(finding.row->site.access) == unit) {
                return '\n' + finding.cause + '\n' + finding.where.quoted() + finding.cure + '\n';
            }
        }
    }
    return "";
}

}  // namespace

void Trials::take_counts() {
    if (!counts_costs()) {
        return;
    }
    std::vector<inspect::Profile> profiles = inspect::take_profiles(mailbox_.folder());
    if (kernel_() != nullptr) {
        // Our groups are small, so that trials are too. That is not the answer's fault.
        for (inspect::Profile& profile : profiles) {
            profile.warp = std::min(profile.warp, profile.group_size[0] * profile.group_size[1]);
        }
    }
    if (mode_ == Mode::inspection) {
        mailbox_.put_counts({label_, profiles});
    }
    counted_ = inspect::locate(std::move(profiles), {{answer_.file, answer_.text}});
}

void Trials::require_no_repeats() const {
    for (const inspect::Kernel& kernel : counted_) {
        refuse_for(describe_repeats(kernel));
    }
}

void Trials::require_shared_work(std::size_t elements, double unevenness) {
    inspect::Count all = 0;
    for (const inspect::Kernel& kernel : counted_) {
        all += kernel.profile.global_accesses.total;
    }
    for (const inspect::Kernel& kernel : counted_) {
        // A small last step, such as adding up a few partial sums, may well be serial.
        if (4 * kernel.profile.global_accesses.total >= all) {
            refuse_for(describe_uneven_work(kernel.profile, elements, unevenness));
            refuse_for(describe_narrow_launch(kernel.profile));
        }
    }
    judged_sharing_ = true;
}

void Trials::require_target(const Target& target) {
    if (counted_.empty()) {
        return;
    }
    inspect::Profile sum = counted_.front().profile;
    for (std::size_t i = 1; i < counted_.size(); ++i) {
        sum += counted_[i].profile;
    }
    const Score result = score(sum, target);
    costs_ = result.table.empty() ? "" : fmt::format("Costs with {}:\n{}", label_, result.table);
    const std::string skipped = describe_skipped_method(sum, target.method);
    if (result.complaint.empty()) {
        refuse_for(skipped);
        return;
    }
    std::string message = result.complaint + ", though the values are right.\n" + costs_;
    message += skipped.empty() ? "" : '\n' + skipped + '\n';
    if (mode_ != Mode::inspection) {
        message += describe_costliest_line(counted_, result.unit);
        message +=
            fmt::format("\n`exercises inspect {}` shows what each line costs.\n", answer_.name);
    }
    throw TooCostly{message};
}

void Trials::refuse_for(const std::string& reason) const {
    if (!reason.empty()) {
        throw TooCostly{fmt::format(
            "The values are right in the trial with {}, but that is not enough.\n\n{}\n", label_,
            reason)};
    }
}

}  // namespace exercises
