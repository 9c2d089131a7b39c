// What a request's lanes are joined to: a row of columns, each a stack of cells.
import { bankBytes, banks, phasesOf } from "../../simulator/analysis/counter/banks";
import type { Access, Touch } from "../../simulator/report/format";

const SECTOR_BYTES = 32;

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
  /** One for each row. It is empty where the column has nothing to do. */
  cells: Part[][];
}

export interface Targets {
  heading: string;
  explanation: string;
  columns: Column[];
  /** For local memory: the first row of each phase. The other rows are waste. */
  phases?: number[];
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

const bankHeading = "Banks of 4 bytes";

function bankColumns(cellsOf: (bank: number) => Part[][]): Column[] {
  return Array.from({ length: banks }, (_, bank) => {
    return { label: String(bank), afterGap: false, cells: cellsOf(bank) };
  });
}

/** For each bank, the words that are wanted of it. */
function wordsByBank(touches: Touch[]): Part[][][] {
  const words = pieces(touches, bankBytes);
  return Array.from({ length: banks }, (_, bank) =>
    words.filter(([word]) => word % banks === bank).map(([, parts]) => parts),
  );
}

function passes(touches: Touch[]): Targets {
  const rows: Part[][][] = [];
  const phases: number[] = [];
  for (const stacks of phasesOf(touches).map(wordsByBank)) {
    phases.push(rows.length);
    for (let pass = 0; stacks.some((stack) => pass < stack.length); pass++) {
      rows.push(stacks.map((stack) => stack[pass] ?? []));
    }
  }
  const inPhases =
    ` This request is served in ${phases.length} phases, with a line between them. Each takes ` +
    "at least one pass, and lanes share a word only within a phase.";
  return {
    heading: bankHeading,
    explanation:
      "Each box is a word, and each row of boxes is a pass. In a pass a bank serves one word, " +
      `to all the lanes that want it.${phases.length > 1 ? inPhases : ""}`,
    columns: bankColumns((bank) => rows.map((row) => row[bank] ?? [])),
    phases,
  };
}

function localAtomics(touches: Touch[]): Targets {
  const stacks = wordsByBank(touches.map(([lane, address]) => [lane, address, 1]));
  return {
    heading: bankHeading,
    explanation: "Each row of boxes is a turn: updates in one bank go one after another.",
    columns: bankColumns((bank) =>
      (stacks[bank] ?? []).flat().map(({ lane }) => [{ lane, from: 0, to: 1 }]),
    ),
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
      return passes(touches);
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
