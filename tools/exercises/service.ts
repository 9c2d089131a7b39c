// The checker's service: the simulator's judge for kernel answers, and its GPU for host answers.
import { pageOf } from "../inspect/html";
import { describeBuiltIn, describeEncoding, doesNotCompile } from "../simulator/judge/advice";
import { wrongSignature } from "../simulator/judge/signature";
import { reportOn } from "../simulator/report/report";
import { serve } from "../simulator/service/serve";
import { type Answer, type Shown, answerFrom } from "./service/answer";
import { HostJudge } from "./service/host";
import { judgeKernel, warmUp } from "./service/kernel";
import { output, result } from "./service/values";

const host = new HostJudge();
let answer: Answer = answerFrom([]);
let shown: () => Shown | null = () => null;
let plan: (values: Buffer[]) => string = () => "";

/** Takes the faults to put on the page. */
function report([faults]: Buffer[]): string[] {
  const work = shown();
  if (!work) {
    return ["", "", "", ""];
  }
  const { text, csv, trace, kernels } = reportOn({ kernels: work.kernels }, [answer.file]);
  const page = answer.wantsPage ? pageOf({ ...trace, faults: String(faults) }, kernels) : "";
  return [work.label, text, csv, page];
}

serve({
  ...host.verbs,
  /** Starts each check. The other verbs are about this answer. */
  answer(fields) {
    answer = answerFrom(fields);
    host.begin(answer);
    shown = () => host.shown;
    return [];
  },
  async kernel([runner]) {
    const verdict = await judgeKernel(answer, String(runner));
    ({ shown, plan } = verdict);
    return [verdict.status, verdict.message];
  },
  plan: (values) => [plan(values)],
  "warm-up": warmUp,
  report,
  output,
  result,
  encoding: ([text]) => [describeEncoding(String(text))],
  "does-not-compile": ([log]) => [doesNotCompile([answer.file], String(log))],
  "wrong-signature": ([difference]) => [wrongSignature(answer, String(difference))],
  "name-taken": ([name]) => [describeBuiltIn(String(name))],
});
