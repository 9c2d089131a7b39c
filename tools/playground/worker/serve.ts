import { Refusal } from "../../simulator/base/refusal";
import type { Reply, Request, Service } from "./messages";

function replyTo(error: unknown): Reply {
  return error instanceof Refusal
    ? { kind: "refusal", reason: error.reason, message: error.message, line: error.line }
    : { kind: "crash", message: String(error) };
}

/** Answers each of the page's requests with the function that it names. */
export function serve(service: Service): void {
  const answer = async ({ name, value }: Request) => {
    try {
      postMessage({ kind: "answer", value: await service[name]?.(value as never) } satisfies Reply);
    } catch (error) {
      postMessage(replyTo(error));
    }
  };
  addEventListener("message", (event: MessageEvent<Request>) => void answer(event.data));
}
