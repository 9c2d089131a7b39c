// The launch of a design exercise that the tabs show.
import type { Module } from "../../simulator/ir/module";
import { isBuffer, orderOf } from "../../simulator/judge/launch";
import { hasFailed, type KeptLaunch, type PlanRun } from "../../simulator/judge/launches";
import type { TrialArgument } from "../../simulator/judge/trial";

/** The one that had a fault, or else the one that took longest. */
function launchToShow({ kernels, estimates, outcome }: PlanRun): KeptLaunch {
  const rank = ({ index }: KeptLaunch) =>
    hasFailed(outcome) ? index : (estimates[index]?.launch ?? 0);
  return kernels.map(({ kept }) => kept).reduce((a, b) => (rank(b) > rank(a) ? b : a));
}

/** An output is held against what is expected only after the last launch that is given it. */
function buffersOf(module: Module, { trial, plan }: PlanRun, kept: KeptLaunch): TrialArgument[] {
  const parameters = module.routines.get(kept.launch.kernel)?.parameters ?? [];
  const later = plan.launches.slice(kept.index + 1).flatMap((each) => each.arguments);
  return kept.places.map((place, buffer) => {
    const known = trial.arguments.filter(isBuffer)[place];
    const isFinal = !later.some((each) => "buffer" in each && each.buffer === place);
    if (known) {
      return { ...known, expected: isFinal ? known.expected : undefined };
    }
    const at = kept.launch.arguments.findIndex((it) => "buffer" in it && it.buffer === buffer);
    const type = parameters[at]?.spelling ?? "uchar*";
    return { type, bytes: new Uint8Array(), cols: 0, anyOrder: false, tolerance: 0 };
  });
}

export function shownOfPlan(module: Module, run: PlanRun) {
  const kept = launchToShow(run);
  const { launch, set, index } = kept;
  const unset = set.flatMap((flags, buffer) => (flags.includes(1) ? [] : buffer));
  const count = run.plan.launches.length;
  const place = count === 1 ? "" : `, launch ${index + 1} of ${count}`;
  const label = run.trial.label + place;
  return {
    launch: { ...launch, unset },
    trial: { ...run.trial, label, arguments: buffersOf(module, run, kept) },
    order: orderOf(run.trial),
    others: run.kernels.filter((each) => each.kept !== kept).map(({ profile }) => profile),
  };
}
