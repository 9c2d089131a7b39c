// Prints the rows of a table in docs/estimates.md:
//     npx tsx tests/estimates/table.ts KERNELS.cl TIMES.csv
import { readFileSync } from "node:fs";
import { estimateOf } from "../../tools/simulator/analysis/estimate";
import { defaultGpu } from "../../tools/simulator/analysis/gpus";
import { profilesOf } from "./simulate";

const [kernels = "", times = ""] = process.argv.slice(2);
const lines = readFileSync(times, "utf8").split("\n");
for (const profile of await profilesOf(kernels)) {
  const time = Number(lines.find((line) => line.startsWith(`${profile.kernel},`))?.split(",")[1]);
  const { perMillionItems, bound } = estimateOf(profile, defaultGpu);
  const ratio = perMillionItems / time;
  const mark = ratio < 0.5 || ratio > 2 ? "**" : "";
  const marked = mark + ratio.toFixed(2) + mark;
  const cells = [time.toFixed(1), perMillionItems.toFixed(1), marked, bound];
  console.log(`| \`${profile.kernel}\` | ${cells.join(" | ")} |`);
}
