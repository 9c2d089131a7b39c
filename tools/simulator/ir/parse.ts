// From the text that Clang writes to a Module.
import { readInstruction } from "./instructions";
import { Metadata } from "./metadata";
import type { Block, Module, Operand, Parameter, Routine, Variable } from "./module";
import { Reader, type Structs } from "./operands";
import { nameOf } from "./tokens";

/** Clang puts a kernel's body in a function of this name, so that other kernels can call it. */
const bodyPrefix = "__clang_ocl_kern_imp_";

function readVariable(reader: Reader): Variable {
  const name = nameOf(reader.next());
  reader.skipUntil((word) => ["addrspace", "global", "constant"].includes(word));
  const space = reader.space();
  const type = reader.type();
  const isDefined = reader.peek() !== "," && reader.peek() !== "";
  const initial: Operand = isDefined ? reader.value(type) : { type, kind: "undefined" };
  return { name, space, type, initial };
}

function readParameter(reader: Reader): Parameter {
  const type = reader.type();
  reader.skipUntil((word) => word === "byval" || word.startsWith("%"));
  const [byValue] =
    reader.take("byval") && reader.take("(") ? reader.list(")", () => reader.type()) : [];
  reader.skipUntil((word) => word.startsWith("%"));
  return { name: nameOf(reader.next()), type, ...(byValue && { byValue }) };
}

function readHeading(reader: Reader, metadata: Metadata): Omit<Routine, "blocks"> {
  const isKernel = reader.after("spir_kernel") !== undefined;
  const returns = reader.type();
  const name = nameOf(reader.next());
  reader.expect("(");
  const parameters = reader.list(")", () => readParameter(reader));
  const spellings = metadata.strings(reader.after("!kernel_arg_base_type"));
  for (const [index, parameter] of parameters.entries()) {
    const spelling = spellings[index];
    if (spelling) {
      parameter.spelling = spelling.replace(/ __attribute__\(\(ext_vector_type\((\d+)\)\)\)/, "$1");
    }
  }
  const [x, y = 1, z = 1] = metadata.numbers(reader.after("!reqd_work_group_size"));
  const place = metadata.place(reader.after("!dbg"));
  return { name, isKernel, place, parameters, returns, ...(x && { requiredGroup: [x, y, z] }) };
}

function readBlocks(body: string, structs: Structs, metadata: Metadata): Block[] {
  const blocks: Block[] = [];
  // Only a switch goes on over several lines.
  for (const line of body.replace(/\n( {4}| {2}(?=\]))/g, " ").split("\n")) {
    const label = /^("[^"]*"|[^\s:]+):/.exec(line)?.[1];
    if (label) {
      blocks.push({ name: nameOf(label), instructions: [] });
    } else if (/^\s+[%\w]/.test(line)) {
      blocks.at(-1)?.instructions.push(readInstruction(new Reader(line, structs), metadata));
    }
  }
  return blocks;
}

/** Makes one routine of each kernel and its body. */
function foldKernels(routines: Map<string, Routine>): void {
  for (const routine of routines.values()) {
    const body = routines.get(bodyPrefix + routine.name);
    if (body) {
      routine.blocks = body.blocks;
      routines.delete(body.name);
    }
  }
  for (const { instructions } of [...routines.values()].flatMap((routine) => routine.blocks)) {
    for (const instruction of instructions) {
      if (instruction.callee?.startsWith(bodyPrefix)) {
        instruction.callee = instruction.callee.slice(bodyPrefix.length);
      }
    }
  }
}

/** Throws a SyntaxError for text that Clang does not make of OpenCL C. */
export function parse(ir: string): Module {
  const metadata = new Metadata(ir);
  const structs: Structs = new Map();
  const module: Module = { routines: new Map(), variables: new Map() };
  for (const [, word = "", type = ""] of ir.matchAll(/^(%.*) = type (.*)$/gm)) {
    structs.set(word, type);
  }
  for (const [line] of ir.matchAll(/^@(?!llvm\.).*$/gm)) {
    const variable = readVariable(new Reader(line, structs));
    module.variables.set(variable.name, variable);
  }
  for (const [, line = "", body = ""] of ir.matchAll(/^(define .*)\n([^]*?)^\}$/gm)) {
    const heading = readHeading(new Reader(line, structs), metadata);
    module.routines.set(heading.name, { ...heading, blocks: readBlocks(body, structs, metadata) });
  }
  foldKernels(module.routines);
  return module;
}
