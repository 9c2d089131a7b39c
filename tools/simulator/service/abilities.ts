// What the driver must know of the engine, so that it states no limit and no format a second time.
import { channelOrders, channelTypes, pixelFormat } from "../builtins/pixels";
import { extensions, features } from "../compiler/options";
import * as limits from "../engine/limits";
import type { Field } from "./wire";

const clSignedInt8 = 0x10d7;
const clUnsignedInt8 = 0x10da;
const clHalfFloat = 0x10dd;

/** driver/service.cpp reads it. */
export function describeEngine(): Field[] {
  const formats = [...channelOrders.keys()].flatMap((order) =>
    [...channelTypes.keys()].flatMap((type) => [order, type, pixelFormat(order, type)?.bytes ?? 0]),
  );
  return [
    limits.maxGroupSize,
    limits.subGroupSize,
    limits.maxDeviceEvents,
    limits.maxConstantBytes,
    limits.maxPrintedCharacters,
    extensions.join(" "),
    features.join(" "),
    ...formats,
  ];
}

/** The pixel for clEnqueueFillImage's colour, which is four ints, uints or floats. */
export function pixelOf(fields: Buffer[]): Field[] {
  const [order = 0, type = 0] = fields.map((field) => Number(String(field)));
  const isFloat = type < clSignedInt8 || type >= clHalfFloat;
  const Colour = isFloat ? Float32Array : type < clUnsignedInt8 ? Int32Array : Uint32Array;
  const format = pixelFormat(order, type);
  const pixel = new Uint8Array(format?.bytes ?? 0);
  const given = Uint8Array.from(fields[2] ?? []).buffer;
  format?.write(new DataView(pixel.buffer), [...new Colour(given)]);
  return [pixel];
}
