// The lesson's kernels of each project. They stand in for the stages that are not solved.
import { compile } from "../../simulator/compiler/node";
import { type Programs, type ProjectName, outlines } from "../projects/catalogue";
import { entriesOf, read } from "./checkout";
import { withoutMarks } from "./excerpts";

export async function programsOf(project: ProjectName): Promise<Programs> {
  const { chapter, stages, helpers } = outlines[project];
  const files = entriesOf(`kernels/${chapter}`);
  const programs: Programs = {};
  for (const name of [...stages, ...helpers]) {
    const file = files.find((each) => new RegExp(`/(\\d+_)?${name}\\.cl$`).test(each));
    const source = withoutMarks(read(file ?? `kernels/${chapter}/${name}.cl`));
    const { ir, log } = await compile(source);
    if (ir === null) {
      throw new Error(`The project's kernel ${name} does not compile:\n${log}`);
    }
    programs[name] = { source, ir };
  }
  return programs;
}
