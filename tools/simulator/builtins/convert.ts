// The conversions, such as convert_uchar4_sat_rte, in section 6.2.3 of OpenCL 1.2.
import { type Rounding, roundExact, scale } from "./exact";
import type { LaneFunction } from "./lanes";
import { rint } from "./remainders";
import { type ScalarType, reader, rounder, saturator, scalarTypes, writer } from "./types";

const toWhole = { rte: rint, rtz: Math.trunc, rtp: Math.ceil, rtn: Math.floor };

export function conversion(name: string, from: ScalarType): LaneFunction | undefined {
  const [, target = "", sat, suffix] =
    /^convert_([a-z]+)\d*(_sat)?(?:_(rt[ezpn]))?$/.exec(name) ?? [];
  const to = scalarTypes.get(target);
  if (!to) {
    return undefined;
  }
  const rounding = (suffix ?? (to.kind === "int" ? "rtz" : "rte")) as Rounding;

  if (to.kind === "float") {
    const read = from.kind === "int" ? reader(from) : Number;
    const nearest = rounder(to);
    return (lane) => {
      const value = read(lane);
      if (typeof value === "bigint") {
        return roundExact({ whole: value, exponent: 0 }, to, rounding);
      }
      return rounding === "rte" ? nearest(value) : scale(value, 0, to, rounding);
    };
  }

  const [saturate, write] = [saturator(to), writer(to.bits)];
  if (from.kind === "int") {
    const read = reader(from);
    return sat ? (lane) => write(saturate(read(lane))) : (lane) => write(read(lane));
  }
  // Without _sat, the device decides what a float out of range gives. This one saturates then too.
  const round = toWhole[rounding];
  return (lane) => write(Number.isNaN(lane) ? 0 : saturate(round(lane as number)));
}
