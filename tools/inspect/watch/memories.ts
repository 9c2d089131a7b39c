// The names and types of a launch's memories, and copies of what they hold.
import { channelOrders } from "../../simulator/builtins/pixels";
import type { Region } from "../../simulator/engine/events";
import type { ImageLayout, Launch } from "../../simulator/engine/launch";
import { sizeOf } from "../../simulator/ir/layout";
import type { Module, Type } from "../../simulator/ir/module";
import { variableName } from "../../simulator/ir/names";
import { elementsOf } from "./cells";
import { type ElementType, elementNamed, shownType } from "./elements";
import type { Access, Memory, Snapshot } from "./recording";
import { scalarOf, shapeOf, structOf } from "./structs";
import { usageOf } from "./usage";

function spellingOf(type: Type): string {
  return type.kind === "vector" ? `${scalarOf(type.element)}${type.length}` : scalarOf(type);
}

/** How each of OpenCL's channel types is stored, from CL_SNORM_INT8 to CL_FLOAT. */
const channels = "char short uchar ushort - - - char short int uchar ushort uint half float";

/** An image is shown as an array of its pixels, each as it is stored. */
function pixelsOf({ order, type, size }: ImageLayout) {
  const lanes = channelOrders.get(order)?.length ?? 1;
  const used = size.filter((_, axis) => axis === 0 || size.slice(axis).some((side) => side > 1));
  const name = `${channels.split(" ")[type - 0x10d0] ?? ""}${lanes > 1 ? lanes : ""}`;
  return { type: name, isDeclared: true, sides: used.reverse() };
}

export function memoryOf(region: Region, module: Module, launch: Launch): Memory {
  const { name, space, bytes } = region;
  const common = { name, isLocal: space === "local", size: bytes.length };
  if (region.image) {
    return { ...common, ...pixelsOf(region.image) };
  }
  const kernel = module.routines.get(launch.kernel);
  const place = kernel?.parameters.findIndex((other) => other.name === name.split("/")[0]) ?? -1;
  const spelling = kernel?.parameters[place]?.spelling;
  if (kernel && spelling?.endsWith("*")) {
    const { pointee } = usageOf(module, kernel, place);
    const struct = pointee?.kind === "struct" && !elementNamed(spelling) && { struct: pointee };
    return { ...common, ...struct, type: spelling.slice(0, -1), isDeclared: true, sides: [] };
  }
  // Another kernel may have a variable of the same name.
  const namesakes = [...module.variables.values()].filter(
    (other) => variableName(other.name) === name && sizeOf(other.type) === bytes.length,
  );
  const own = namesakes.find((other) => other.name.startsWith(`${launch.kernel}.`)) ?? namesakes[0];
  const shape = own && shapeOf(own.type);
  const found = { ...common, isDeclared: false, sides: shape?.sides ?? [] };
  return shape && shape.element.kind !== "struct"
    ? { ...found, type: spellingOf(shape.element) }
    : { ...found, type: "struct", struct: shape?.element };
}

/** Its size is right with any `type` and `source`. Those give the signs. */
export function elementOf(memory: Memory, type = memory.type, source = ""): ElementType {
  const struct = structOf(type, memory.struct, source);
  return struct && struct.size <= memory.size ? struct : shownType(type, memory.size);
}

/** All of a local memory. Of any other, the elements that `accesses` cover. */
export function snapshotOf(number: number, region: Region, memory: Memory, accesses: Access[]) {
  const { size } = elementOf(memory);
  const used = memory.isLocal ? [] : accesses.filter((access) => access.memory === number);
  const indices = [...new Set(used.flatMap((access) => elementsOf(access, size)))];
  indices.sort((a, b) => a - b);
  const copy = (bytes: Uint8Array) => {
    const packed = new Uint8Array(indices.length * size);
    indices.forEach((index, i) => {
      packed.set(bytes.subarray(index * size, (index + 1) * size), i * size);
    });
    return memory.isLocal ? bytes.slice() : packed;
  };
  const snapshot: Snapshot = {
    memory: number,
    indices: memory.isLocal ? null : indices,
    bytes: copy(region.bytes),
    set: copy(region.set),
  };
  return snapshot;
}
