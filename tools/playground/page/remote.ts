// Calls the functions of a worker, one at a time, and ends the worker when one takes too long.
import { Refusal } from "../../simulator/base/refusal";
import type { Reply, Request, Service } from "../worker/messages";
import { textOf } from "./scripts";
import { Trouble } from "./trouble";

export interface Terms {
  /** As the subject of a sentence. */
  title: string;
  script: string;
  /** How long one call may take, and what to say to the reader if it takes longer. */
  seconds: number;
  tooSlow: string;
  /** How long a call that nobody waits for may go on, before the worker is ended. */
  graceSeconds: number;
}

type Answer<S extends Service, Name extends keyof S> = Awaited<ReturnType<S[Name]>>;

/** Rejects as soon as the signal is given, whatever becomes of the promise. */
function unless<T>(signal: AbortSignal, promise: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => {
      reject(signal.reason as Error);
    };
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => {
      signal.removeEventListener("abort", abort);
    });
    if (signal.aborted) {
      abort();
    }
  });
}

export class Remote<S extends Service> {
  private worker: Worker | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private address: string | undefined;

  /** `greeting` gives the first request for each new worker. */
  constructor(
    private readonly terms: Terms,
    private readonly greeting?: () => Promise<Request>,
  ) {}

  /** Starts the worker, unless it is running. */
  ready(signal: AbortSignal): Promise<unknown> {
    return this.inTurn(signal, () => this.started());
  }

  call<Name extends keyof S & string>(
    name: Name,
    value: Parameters<S[Name]>[0],
    signal: AbortSignal,
  ): Promise<Answer<S, Name>> {
    const answer = this.inTurn(signal, async () => {
      const worker = await this.started();
      signal.throwIfAborted();
      return this.ask(worker, { name, value }, signal);
    });
    return answer as Promise<Answer<S, Name>>;
  }

  private inTurn<T>(signal: AbortSignal, job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => {
      signal.throwIfAborted();
      return job();
    });
    this.queue = result.catch(() => undefined);
    return unless(signal, result);
  }

  private async started(): Promise<Worker> {
    if (this.worker) {
      return this.worker;
    }
    const [script, greeting] = await Promise.all([textOf(this.terms.script), this.greeting?.()]);
    // `file://` blocks a worker that is made from a file.
    this.address ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = (this.worker = new Worker(this.address));
    if (greeting) {
      await this.ask(worker, greeting);
    }
    return worker;
  }

  /** Without a signal it is the greeting, which a slow machine needs more time for. */
  private async ask(worker: Worker, request: Request, signal?: AbortSignal): Promise<unknown> {
    const { title, seconds, graceSeconds, tooSlow } = this.terms;
    const timers: ReturnType<typeof setTimeout>[] = [];
    const listening = new AbortController();
    const reply = await new Promise<Reply | "late">((resolve) => {
      const giveUpAfter = (time: number) => timers.push(setTimeout(resolve, 1000 * time, "late"));
      giveUpAfter(signal ? seconds : 6 * seconds);
      signal?.addEventListener("abort", () => giveUpAfter(graceSeconds), listening);
      worker.onmessage = (event: MessageEvent<Reply>) => {
        resolve(event.data);
      };
      worker.onerror = (event) => {
        resolve({ kind: "crash", message: event.message || "its worker did not start" });
      };
      worker.postMessage(request);
    });
    timers.forEach(clearTimeout);
    listening.abort();

    if (reply !== "late" && reply.kind === "answer") {
      return reply.value;
    }
    if (reply !== "late" && reply.kind === "refusal") {
      throw new Refusal(reply.reason, reply.message, reply.line);
    }
    worker.terminate();
    this.worker = null;
    if (reply !== "late") {
      throw new Trouble(`${title} failed: ${reply.message}`);
    }
    throw signal ? new Refusal("too-large", tooSlow) : new Trouble(`${title} did not start.`);
  }
}
