// From the text that Clang writes to a Module.
import type { SourceFile } from "../base/source";
import { declaredIn } from "./declared";
import { readInstruction } from "./instructions";
import { lineFinder } from "./lines";
import { Metadata } from "./metadata";
import type { Block, Module, Operand, Parameter, Routine, Variable } from "./module";
import { Reader, type Structs } from "./operands";
import { nameOf } from "./tokens";

/** Clang puts a kernel's body in a function of this name, so that other kernels can call it. */
const bodyPrefix = "__clang_ocl_kern_imp_";
/** The kernel that Clang makes for an enqueued block. It only calls the block's own function. */
const blockKernel = /spir_kernel void @"?__[^(]*_block_invoke[_.\d]*_kernel"?\(/;
const partialGroups = /^attributes (#\d+) = .*"uniform-work-group-size"="false"/gm;

function readVariable(reader: Reader): Variable {
  const name = nameOf(reader.next());
  reader.skipUntil((word) => ["addrspace", "global", "constant"].includes(word));
  const written = reader.space();
  // A block that captures nothing is a constant in global memory.
  const space = written === "local" || reader.peek() === "global" ? written : "constant";
  const type = reader.type();
  const isDefined = reader.peek() !== "," && reader.peek() !== "";
  const initial: Operand = isDefined ? reader.value(type) : { type, kind: "undefined" };
  return { name, space: space === "generic" ? "global" : space, type, initial };
}

function readParameter(reader: Reader): Parameter {
  const type = reader.type();
  reader.skipUntil((word) => word === "byval" || word.startsWith("%"));
  const [byValue] =
    reader.take("byval") && reader.take("(") ? reader.list(")", () => reader.type()) : [];
  reader.skipUntil((word) => word.startsWith("%"));
  return { name: nameOf(reader.next()), type, ...(byValue && { byValue }) };
}

function readHeading(reader: Reader, metadata: Metadata): Omit<Routine, "blocks" | "declared"> {
  const isKernel = reader.after("spir_kernel") !== undefined;
  const returns = reader.type();
  const name = nameOf(reader.next());
  reader.expect("(");
  const parameters = reader.list(")", () => readParameter(reader));
  const notes = (what: string) => metadata.strings(reader.after(`!kernel_arg_${what}`));
  const [spellings, types] = [notes("base_type"), notes("type")];
  const [accesses, qualifiers] = [notes("access_qual"), notes("type_qual")];
  for (const [index, parameter] of parameters.entries()) {
    const spelling = spellings[index];
    if (spelling) {
      parameter.spelling = spelling.replace(/ __attribute__\(\(ext_vector_type\((\d+)\)\)\)/, "$1");
      parameter.declared = {
        type: types[index] ?? "",
        access: accesses[index] ?? "",
        qualifiers: qualifiers[index] ?? "",
      };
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
      routine.declared = body.declared;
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

/**
 * Throws a SyntaxError for text that Clang does not make of OpenCL C. With `files`, the program's
 * text and then those that it includes, a line counts through all of them, whatever `#line` says.
 */
export function parse(ir: string, files?: SourceFile[]): Module {
  const metadata = new Metadata(ir, files && lineFinder(files));
  const structs: Structs = new Map();
  const module: Module = { routines: new Map(), variables: new Map() };
  for (const [, word = "", type = ""] of ir.matchAll(/^(%.*) = type (.*)$/gm)) {
    structs.set(word, type);
  }
  for (const [line] of ir.matchAll(/^@(?!llvm\.).*$/gm)) {
    const variable = readVariable(new Reader(line, structs));
    module.variables.set(variable.name, variable);
  }
  const partial = new Set(Array.from(ir.matchAll(partialGroups), (match) => match[1]));
  for (const [, line = "", body = ""] of ir.matchAll(/^(define .*)\n([^]*?)^\}$/gm)) {
    if (blockKernel.test(line)) {
      continue;
    }
    const heading = readHeading(new Reader(line, structs), metadata);
    const allowsPartialGroups = partial.has(/\) (#\d+)/.exec(line)?.[1]);
    const blocks = readBlocks(body, structs, metadata);
    const declared = declaredIn(body, metadata);
    module.routines.set(heading.name, { ...heading, allowsPartialGroups, blocks, declared });
  }
  foldKernels(module.routines);
  return module;
}
