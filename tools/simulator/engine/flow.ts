// Who sets and who uses each register of a routine, and which variables need no memory.
import type { Block, Instruction, Operand, Routine } from "../ir/module";
import { shapeOf } from "./values";

/** The pointer of a load or a store. */
export function pointerOf(instruction: Instruction): Operand | undefined {
  const { opcode, operands } = instruction;
  return opcode === "load" ? operands[0] : opcode === "store" ? operands[1] : undefined;
}

export class Flow {
  private readonly definitions = new Map<string, Instruction>();
  private readonly uses = new Map<string, Instruction[]>();
  private readonly positions = new Map<Instruction, { block: Block; index: number }>();
  private readonly blocks = new Map<string, Block>();

  constructor(private readonly routine: Routine) {
    for (const block of routine.blocks) {
      this.blocks.set(block.name, block);
      for (const [index, instruction] of block.instructions.entries()) {
        this.positions.set(instruction, { block, index });
        if (instruction.result !== null) {
          this.definitions.set(instruction.result, instruction);
        }
        for (const operand of instruction.operands) {
          if (operand.kind === "register") {
            const users = this.uses.get(operand.name) ?? [];
            this.uses.set(operand.name, users);
            users.push(instruction);
          }
        }
      }
    }
  }

  definition(operand: Operand | undefined): Instruction | undefined {
    if (operand?.kind === "expression") {
      return operand.instruction;
    }
    return operand?.kind === "register" ? this.definitions.get(operand.name) : undefined;
  }

  users({ result }: { result: string | null }): Instruction[] {
    return this.uses.get(result ?? "") ?? [];
  }

  onlyUser(instruction: Instruction): Instruction | undefined {
    const users = this.users(instruction);
    return users.length === 1 ? users[0] : undefined;
  }

  /** What runs between two instructions, or null unless the second follows in the same block. */
  between(first: Instruction, second: Instruction): Instruction[] | null {
    const [from, to] = [this.positions.get(first), this.positions.get(second)];
    return from && to && from.block === to.block && from.index < to.index
      ? from.block.instructions.slice(from.index + 1, to.index)
      : null;
  }

  /** True for a scalar variable that is only ever loaded and stored whole, so fits a register. */
  isPlain(alloca: Instruction): boolean {
    const type = alloca.pointee;
    if (!type || !["int", "float", "pointer", "opaque"].includes(type.kind)) {
      return false;
    }
    return this.users(alloca).every((user) => {
      const stored = user.opcode === "store" ? user.operands[0] : undefined;
      const { isVector, bytes } = shapeOf(stored?.type ?? user.type);
      const isWhole = !isVector && bytes === shapeOf(type).bytes;
      return pointerOf(user) !== undefined && this.definition(stored) !== alloca && isWhole;
    });
  }

  /** True if some path from the routine's start loads a plain variable before it stores it. */
  mayBeReadUnset(alloca: Instruction): boolean {
    const firstUses = new Map<Block | undefined, Instruction>();
    for (const user of [...this.users(alloca)].reverse()) {
      firstUses.set(this.positions.get(user)?.block, user);
    }
    const reached = new Set<Block | undefined>([this.routine.blocks[0]]);
    for (const block of reached) {
      const opcode = firstUses.get(block)?.opcode;
      if (opcode === "load") {
        return true;
      }
      for (const name of (opcode ? [] : block?.instructions.at(-1)?.blocks) ?? []) {
        reached.add(this.blocks.get(name));
      }
    }
    return false;
  }

  /**
   * True if a plain variable cannot change while the result of this load of it is still needed.
   * An index is needed until the access, which checks it.
   */
  staysCurrent(load: Instruction, value = load): boolean {
    const variable = this.definition(load.operands[0]);
    const changes = (other: Instruction) =>
      other.opcode === "store" && this.definition(other.operands[1]) === variable;
    return this.users(value).every(
      (user) =>
        this.between(load, user)?.some(changes) === false &&
        (!/^(getelementptr|[sz]ext)$/.test(user.opcode) || this.staysCurrent(load, user)),
    );
  }
}
