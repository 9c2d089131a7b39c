// The simulator runs work-items one after another. This puts them back side by side, as a warp.
import type { Block, Instruction } from "../../ir/module";
import type { Stretch } from "./code";
import { issuedForRequest } from "./instructions";
import type { Requests } from "./requests";
import type { Access } from "./sites";
import type { Tally } from "./tally";
import { Turn, Visit } from "./visit";

export class Warp {
  /** That it has taken, with any number of lanes. */
  steps = 0;
  floatOperations = 0;
  integerOperations = 0;
  instructions = 0;
  doubles = 0;
  /** What the kernel is called from. */
  private readonly launch = new Turn(null, null, null);
  /** Since the last barrier: the new visits, the turns that list them, and those with requests. */
  private visits: Visit[] = [];
  private homes: Turn[] = [];
  private requesters: Visit[] = [];
  private counted = 0;
  private waiting = 0;

  constructor(
    readonly number: number,
    private running: number,
    readonly requests: Requests,
    private readonly tally: Tally,
  ) {}

  /** The first visit of the function that `call` calls; of the kernel, without a `caller`. */
  startOf(entry: Stretch, caller: Visit | null, call: Instruction | null): Visit {
    const [home, key] = [caller?.turn ?? this.launch, call ?? entry];
    const known = home.visits.get(key);
    return known ?? this.add(home, key, new Visit(entry, new Turn(null, null, caller), caller));
  }

  /** Finds where a jump from `from` to `block` leads. */
  findExit(from: Visit, block: Block): void {
    const { ways, branch, position } = from.stretch;
    from.exitBlock = block;
    from.exitWay = ways.findIndex((way) => way.block === block);
    from.choice ??= branch && this.open(from, branch, "branch", "", 0);
    const next = ways[from.exitWay] as Stretch;
    const home = from.turn.around(next.position);
    const isBack = next.position <= position;
    const key = isBack ? block : next;
    from.exit =
      home.visits.get(key) ??
      this.add(home, key, new Visit(next, isBack ? home.again(next) : home, from));
  }

  open(visit: Visit, instruction: Instruction, access: Access, array: string, bytes: number) {
    const request = this.requests.open(instruction, access, array, bytes);
    if (visit.requests === null) {
      this.requesters.push(visit);
    }
    visit.append(request);
    this.tally.held++;
    return request;
  }

  /** A lane waits at a barrier, or has ended. No request spans a barrier. */
  rest(hasEnded: boolean): void {
    this.running -= Number(hasEnded);
    this.waiting += Number(!hasEnded);
    if (this.waiting === this.running) {
      this.waiting = 0;
      this.count();
    }
  }

  private add(home: Turn, key: object, visit: Visit): Visit {
    if (home.visits.size === 0) {
      this.homes.push(home);
    }
    home.visits.set(key, visit);
    this.visits.push(visit);
    this.tally.held++;
    return visit;
  }

  /** Counts what the warp has done, and lets go of it. */
  private count(): void {
    for (const visit of this.visits) {
      const { work } = visit.stretch;
      visit.findSplit();
      visit.exitBlock = visit.exit = null;
      this.charge(visit, work.steps);
      this.floatOperations += visit.lanes * work.floatOperations;
      this.integerOperations += visit.lanes * work.integerOperations;
      this.instructions += work.instructions;
      this.doubles += work.doubles;
    }
    for (const visit of this.requesters) {
      const before = this.counted;
      for (let request = visit.requests; request !== null; request = request.next) {
        this.tally.add(request, this.number, this.counted++);
        this.instructions += issuedForRequest[request.access] ?? 1;
      }
      visit.requests = visit.lastRequest = visit.choice = null;
      visit.exitBlock = visit.exit = null;
      this.charge(visit, this.counted - before);
      this.tally.held -= this.counted - before;
    }
    for (const home of this.homes) {
      home.visits.clear();
    }
    this.tally.held -= this.visits.length;
    [this.visits, this.homes, this.requesters] = [[], [], []];
  }

  /** Each branch is told of the steps that lanes sat out because it sent them another way. */
  private charge(visit: Visit, steps: number): void {
    this.steps += steps;
    for (let at = visit; steps > 0 && at.split !== null; at = at.split) {
      const { branch } = at.split.stretch;
      if (branch !== null) {
        this.tally.addIdle(branch, steps * (at.split.lanes - at.lanes));
      }
    }
  }
}
