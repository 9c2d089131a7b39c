// Tells the reader early that a launch is going to take long.
import { fixed } from "../base/words";
import type { Launch } from "../engine/launch";
import { product } from "../engine/range";

const warmUpSeconds = 0.5;
const longSeconds = 20;

/** Empty unless the launch, having ended `endedGroups` in `seconds`, is on its way to be long. */
export function slownessOf(launch: Launch, endedGroups: number, seconds: number): string {
  const items = product(launch.global);
  const expected = seconds * Math.max(1, items / ((endedGroups + 1) * product(launch.group)));
  if (seconds < warmUpSeconds || expected <= longSeconds) {
    return "";
  }
  const time =
    expected > 120 ? `${fixed(expected / 60, 0)} minutes` : `${fixed(expected, 0)} seconds`;
  return (
    `inspect: this launch of ${launch.kernel} is too large to simulate quickly: with a range of ` +
    `${items} it will take ${time} or more.\n` +
    "Run the program with a smaller size. A few thousand work-items and short loops show the " +
    "same costs.\nOr press Ctrl-C for a report on the work-groups that have finished.\n"
  );
}
