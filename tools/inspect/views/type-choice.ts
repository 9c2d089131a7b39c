// Reading the same bytes as another type: a struct's members, or a picture's pixels.
import { type ElementType, type Scalar, scalars, vectorOf } from "../watch/elements";
import { labelled, select } from "./controls";

const types = (Object.keys(scalars) as Scalar[]).flatMap((scalar) =>
  [1, 2, 3, 4, 8, 16].map((lanes) => vectorOf(scalar, lanes)),
);

/** Offers the types of which `bytes` holds a whole number, beginning with any `more`. */
export function typeChoice(
  chosen: ElementType,
  bytes: number,
  choose: (type: ElementType) => void,
  more: ElementType[] = [],
): HTMLElement {
  const known = [...more, ...types];
  const all = known.some(({ name }) => name === chosen.name) ? known : [chosen, ...known];
  const fitting = all.filter(({ name, size }) => bytes % size === 0 || name === chosen.name);
  const options = fitting.map(({ name }) => [name, name] as const);
  const control = select(options, chosen.name, (name) => {
    choose(known.find((type) => type.name === name) ?? chosen);
  });
  return labelled("Read as", control);
}
