// How a pixel's bytes become the four components that a kernel sees, and the reverse.
import { fromHalf, toHalf } from "./half";
import { rint } from "./remainders";

interface ChannelType {
  bytes: number;
  read(view: DataView, at: number): number;
  write(view: DataView, at: number, value: number): void;
}

type Whole = "Int8" | "Int16" | "Int32" | "Uint8" | "Uint16" | "Uint32";

/** A normalised channel stands for a number from 0, or from -1, to 1. */
function whole(name: Whole, isNormalised: boolean): ChannelType {
  const bits = Number(/\d+/.exec(name)?.[0]);
  const most = 2 ** (name.startsWith("Int") ? bits - 1 : bits) - 1;
  const least = name.startsWith("Int") ? -most - 1 : 0;
  return {
    bytes: bits / 8,
    read(view, at) {
      const stored = view[`get${name}`](at, true);
      return isNormalised ? Math.max(-1, stored / most) : stored;
    },
    write(view, at, value) {
      const scaled = isNormalised ? rint(Math.fround(value * most)) : value;
      view[`set${name}`](at, Math.min(most, Math.max(least, scaled)), true);
    },
  };
}

const half: ChannelType = {
  bytes: 2,
  read: (view, at) => fromHalf(view.getUint16(at, true)),
  write(view, at, value) {
    view.setUint16(at, toHalf(value), true);
  },
};

const float: ChannelType = {
  bytes: 4,
  read: (view, at) => view.getFloat32(at, true),
  write(view, at, value) {
    view.setFloat32(at, value, true);
  },
};

/** By OpenCL's numbers, from CL_SNORM_INT8 to CL_FLOAT. */
export const channelTypes = new Map<number, ChannelType>([
  [0x10d0, whole("Int8", true)],
  [0x10d1, whole("Int16", true)],
  [0x10d2, whole("Uint8", true)],
  [0x10d3, whole("Uint16", true)],
  [0x10d7, whole("Int8", false)],
  [0x10d8, whole("Int16", false)],
  [0x10d9, whole("Int32", false)],
  [0x10da, whole("Uint8", false)],
  [0x10db, whole("Uint16", false)],
  [0x10dc, whole("Uint32", false)],
  [0x10dd, half],
  [0x10de, float],
]);

/** For each channel in memory, the components that it gives. CL_R is first, CL_LUMINANCE last. */
export const channelOrders = new Map<number, string[]>([
  [0x10b0, ["r"]],
  [0x10b1, ["a"]],
  [0x10b2, ["r", "g"]],
  [0x10b3, ["r", "a"]],
  [0x10b5, ["r", "g", "b", "a"]],
  [0x10b6, ["b", "g", "r", "a"]],
  [0x10b7, ["a", "r", "g", "b"]],
  [0x10b8, ["rgba"]],
  [0x10b9, ["rgb"]],
]);

export interface PixelFormat {
  bytes: number;
  /** What CLK_ADDRESS_CLAMP finds beyond the edge. */
  border: number[];
  read(view: DataView): number[];
  write(view: DataView, colour: number[]): void;
}

/** Undefined for a format that the simulator lacks. */
export function pixelFormat(order: number, type: number): PixelFormat | undefined {
  const [channels, channel] = [channelOrders.get(order), channelTypes.get(type)];
  if (!channels || !channel) {
    return undefined;
  }
  const sources = Array.from("rgba", (name) => channels.findIndex((each) => each.includes(name)));
  const border = [0, 0, 0, sources[3] === -1 ? 1 : 0];
  return {
    bytes: channels.length * channel.bytes,
    border,
    read: (view) =>
      sources.map((at, i) => (at < 0 ? (border[i] ?? 0) : channel.read(view, at * channel.bytes))),
    write(view, colour) {
      for (const at of channels.keys()) {
        channel.write(view, at * channel.bytes, colour[sources.indexOf(at)] ?? 0);
      }
    },
  };
}
