// Reading and writing images. An image is a pointer to its pixels, and a sampler is its bits.
import { Refusal } from "../../base/refusal";
import { rint } from "../../builtins/remainders";
import { type PixelFormat, pixelFormat } from "../../builtins/pixels";
import { clamped, hasBorder, type Tap, taps } from "../../builtins/sampling";
import type { Instruction } from "../../ir/module";
import { Access } from "../access";
import type { Region } from "../events";
import type { ImageLayout } from "../launch";
import type { Scope, Value } from "../scope";
import type { Step, Thread } from "../thread";
import { writePlain } from "../values";

interface Image {
  region: Region;
  layout: ImageLayout;
  format: PixelFormat;
  access: Access;
}

/** The axes of the layout that each coordinate goes along. An array's last one picks a slice. */
function axesOf({ callee = "" }: Instruction): { axes: number[]; isArray: boolean } {
  const [, dimensions, array] = /ocl_image(\d)d(_array)?/.exec(callee) ?? [];
  const axes = [0, 1, 2].slice(0, Number(dimensions));
  return { axes: array ? [...axes, 2] : axes, isArray: Boolean(array) };
}

function numbersOf({ slot, lanes, isFloat }: Value, t: Thread, isSigned = true): number[] {
  return Array.from({ length: lanes }, (_, lane) =>
    isFloat ? t.float(slot + lane) : isSigned ? t.int(slot + lane) : t.uint(slot + lane),
  );
}

/** The image that is a call's first argument, and the way to its pixels. */
class Pixels {
  private readonly pointer: number;
  private readonly axes: number[];
  private last: Image | null = null;

  constructor(
    private readonly call: Instruction,
    private readonly scope: Scope,
    /** The slot of the colour that is read or written. */
    private readonly colour = 0,
  ) {
    this.pointer = scope.operand(call, 0).slot;
    this.axes = axesOf(call).axes;
  }

  image(t: Thread): Image {
    const { machine } = this.scope;
    const region = machine.memory(t, t.region(this.pointer));
    if (this.last && this.last.region === region) {
      return this.last;
    }
    const layout = region?.image;
    const format = layout && pixelFormat(layout.order, layout.type);
    if (!format) {
      throw new Refusal("unsupported", "The simulator lacks this image's format.");
    }
    // A pixel counts as one lane. A colour that is written is judged by its first component.
    const colour = { slot: this.colour, lanes: 1, laneWords: 4 };
    const manner = { size: format.bytes, align: 1, loaded: colour, stored: colour };
    const access = new Access(machine, this.call, manner);
    return (this.last = { region, layout, format, access });
  }

  read(t: Thread, pixel: number[], mayBeOutside: boolean): number[] {
    const { format, access } = this.image(t);
    const offset = this.offsetOf(t, pixel, mayBeOutside ? null : "load");
    if (offset === null) {
      return format.border;
    }
    access.load(t, this.pointer, offset);
    return format.read(access.view);
  }

  write(t: Thread, pixel: number[], colour: number[]): void {
    const { format, access } = this.image(t);
    const offset = this.offsetOf(t, pixel, "store");
    if (offset !== null) {
      format.write(access.view, colour);
      access.store(t, this.pointer, offset);
    }
  }

  /** Null for a pixel outside the image. With a `use`, that is a fault. */
  private offsetOf(t: Thread, pixel: number[], use: "load" | "store" | null): number | null {
    const { region, layout, format, access } = this.image(t);
    const size = this.axes.map((axis) => layout.size[axis] ?? 1);
    if (pixel.every((at, i) => at >= 0 && at < (size[i] ?? 1))) {
      return format.bytes * pixel.reduceRight((outer, at, i) => outer * (size[i] ?? 1) + at, 0);
    }
    if (use) {
      const deed = access.deed(t, use);
      this.scope.machine.report({ kind: "outside-image", deed, region, pixel, size });
    }
    return null;
  }
}

function readStep(call: Instruction, scope: Scope): Step {
  const to = scope.result(call);
  const pixels = new Pixels(call, scope, to.slot);
  const { axes, isArray } = axesOf(call);
  const samplerSlot = call.operands.length > 2 ? scope.operand(call, 1).slot : null;
  const position = scope.value(call.operands.at(-1));
  return (t) => {
    const sampler = samplerSlot === null ? 0 : t.int(samplerSlot);
    const { size } = pixels.image(t).layout;
    const coordinates = numbersOf(position, t);
    let corners = [{ pixel: [] as number[], weight: 1 }];
    for (const [i, axis] of axes.entries()) {
      const [at, length] = [coordinates[i] ?? 0, size[axis] ?? 1];
      const along: Tap[] =
        isArray && axis === 2
          ? [[clamped(rint(at), length), 1]]
          : taps(at, length, sampler, !position.isFloat);
      corners = corners.flatMap(({ pixel, weight }) =>
        along.map(([next, share]) => ({ pixel: [...pixel, next], weight: weight * share })),
      );
    }
    const colours = corners.map(({ pixel, weight }) =>
      pixels.read(t, pixel, hasBorder(sampler)).map((component) => weight * component),
    );
    const sum = colours.reduce((all, colour) => all.map((part, i) => part + (colour[i] ?? 0)));
    writePlain(to, t, to.slot, sum);
  };
}

function writeStep(isSigned: boolean, call: Instruction, scope: Scope): Step {
  const count = axesOf(call).axes.length;
  const [position, colour] = [scope.operand(call, 1), scope.operand(call, 2)];
  const pixels = new Pixels(call, scope, colour.slot);
  return (t) => {
    pixels.write(t, numbersOf(position, t).slice(0, count), numbersOf(colour, t, isSigned));
  };
}

const queries: Record<string, ((layout: ImageLayout) => number[]) | undefined> = {
  get_image_width: ({ size }) => [size[0]],
  get_image_height: ({ size }) => [size[1]],
  get_image_depth: ({ size }) => [size[2]],
  get_image_array_size: ({ size }) => [size[2], 0],
  get_image_dim: ({ size }) => [...size, 0],
  get_image_channel_order: ({ order }) => [order],
  get_image_channel_data_type: ({ type }) => [type],
};

export function imageStep(name: string, call: Instruction, scope: Scope): Step | undefined {
  if (name === "__translate_sampler_initializer") {
    const [to, from] = [scope.result(call).slot, scope.operand(call, 0).slot];
    return (t) => {
      t.setWide(to, t.int(from));
    };
  }
  if (/^(read|write)_image(f|i|ui)$/.test(name)) {
    return name.startsWith("read")
      ? readStep(call, scope)
      : writeStep(name === "write_imagei", call, scope);
  }
  const query = name.startsWith("get_image_") ? queries[name] : undefined;
  if (!query) {
    return undefined;
  }
  const [pixels, to] = [new Pixels(call, scope), scope.result(call)];
  return (t) => {
    t.words.set(query(pixels.image(t).layout).slice(0, to.words), to.slot);
  };
}
