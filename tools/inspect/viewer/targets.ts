// What a request's lanes are joined to: a row of columns, each a stack of cells.
import type { Access, Touch } from "../../simulator/report/format";

const SECTOR_BYTES = 32;
const BANK_BYTES = 4;
const BANKS = 32;

/** A lane's part of a cell, from and to a fraction of the cell's width. */
export interface Part {
  lane: number;
  from: number;
  to: number;
}

export interface Column {
  label: string;
  /** Memory that no lane touches lies between this column and the one before. */
  afterGap: boolean;
  cells: Part[][];
}

export interface Targets {
  heading: string;
  explanation: string;
  columns: Column[];
}

/** The parts that have each key, in the keys' order. */
function grouped(entries: [key: number, part: Part][]): [number, Part[]][] {
  const groups = new Map<number, Part[]>();
  for (const [key, part] of entries) {
    groups.set(key, [...(groups.get(key) ?? []), part]);
  }
  return [...groups].sort(([a], [b]) => a - b);
}

/** Cuts memory into pieces of `size` bytes, and gives those that are touched. */
function pieces(touches: Touch[], size: number): [number, Part[]][] {
  const entries: [number, Part][] = [];
  for (const [lane, address, bytes] of touches) {
    const [from, to] = [address / size, (address + bytes) / size];
    for (let piece = Math.floor(from); piece < to; piece++) {
      entries.push([piece, { lane, from: Math.max(from - piece, 0), to: Math.min(to - piece, 1) }]);
    }
  }
  return grouped(entries);
}

function byAddress(touches: Touch[]): [number, Part[]][] {
  return grouped(touches.map(([lane, address]) => [address, { lane, from: 0, to: 1 }]));
}

function sectors(touches: Touch[]): Targets {
  const touched = pieces(touches, SECTOR_BYTES);
  return {
    heading: "Sectors of 32 bytes",
    explanation:
      "Memory moves whole sectors. The filled bytes are those that the lanes asked for, and a " +
      "dot stands for sectors that are skipped.",
    columns: touched.map(([sector, parts], i) => ({
      label: String(sector),
      afterGap: i > 0 && touched[i - 1]?.[0] !== sector - 1,
      cells: [parts],
    })),
  };
}

function banks(touches: Touch[]): Targets {
  const words = pieces(touches, BANK_BYTES);
  return {
    heading: "Banks of 4 bytes",
    explanation:
      "Each box is a word, and each row of boxes is a pass. In a pass a bank serves one word, " +
      "to all the lanes that want it.",
    columns: Array.from({ length: BANKS }, (_, bank) => ({
      label: String(bank),
      afterGap: false,
      cells: words.filter(([word]) => word % BANKS === bank).map(([, parts]) => parts),
    })),
  };
}

function localAtomics(touches: Touch[]): Targets {
  const { heading, columns } = banks(touches.map(([lane, address]) => [lane, address, 1]));
  return {
    heading,
    explanation: "Each row of boxes is a turn: updates in one bank go one after another.",
    columns: columns.map((column) => ({
      ...column,
      cells: column.cells.flat().map(({ lane }) => [{ lane, from: 0, to: 1 }]),
    })),
  };
}

function globalAtomics(touches: Touch[]): Targets {
  return {
    heading: "Addresses, in bytes",
    explanation: "Each row of boxes is a turn: updates of one address go one after another.",
    columns: byAddress(touches).map(([address, parts]) => ({
      label: String(address),
      afterGap: false,
      cells: parts.map((part) => [part]),
    })),
  };
}

function oneCellEach(touches: Touch[], label: (address: number) => string): Column[] {
  return byAddress(touches).map(([address, parts]) => ({
    label: label(address),
    afterGap: false,
    cells: [parts],
  }));
}

export function targetsOf(access: Access, touches: Touch[]): Targets {
  switch (access) {
    case "global-load":
    case "global-store":
      return sectors(touches);
    case "local-load":
    case "local-store":
      return banks(touches);
    case "global-atomic":
      return globalAtomics(touches);
    case "local-atomic":
      return localAtomics(touches);
    case "constant-load":
      return {
        heading: "Addresses, in bytes",
        explanation: "Constant memory serves one address in a turn, to all the lanes that want it.",
        columns: oneCellEach(touches, String),
      };
    case "branch":
      return {
        heading: "Ways",
        explanation: "The warp takes one way after another, while the other lanes wait.",
        columns: oneCellEach(touches, (way) => `way ${way + 1}`),
      };
    case "barrier":
      return {
        heading: "Barrier",
        explanation: "The warp waits here for the other warps of its group.",
        columns: oneCellEach(touches, () => ""),
      };
  }
}
