// The simulator as a process of its own, which link/service.cpp starts.
//
// A request's first field names a verb. A reply starts with "ok", or is a reason and a message.
import { createServer, type Socket } from "node:net";
import { Worker } from "node:worker_threads";
import { Refusal } from "../base/refusal";
import { encode, type Field, messagesOf } from "./wire";

/** One connection. */
export interface Client {
  /** False once its process has ended. It also works in the middle of a long request. */
  isAlive(): boolean;
}

export type Verb = (fields: Buffer[], client: Client) => Field[] | Promise<Field[]>;

/** The owner opens the socket, so that clients can connect while Node is still starting. */
const listeningSocket = 3;
const owner = Number(process.argv[2]);

/** The main thread hears nothing during a launch, so another one notices if the owner is killed. */
function endWithOwner(): void {
  const look = `process.ppid === ${owner} || process.kill(process.pid, "SIGKILL")`;
  new Worker(`setInterval(() => ${look}, 200)`, { eval: true });
}

function clientWith(processId: number): Client {
  return {
    isAlive() {
      try {
        return process.kill(processId, 0);
      } catch {
        return false;
      }
    },
  };
}

async function reply(verb: Verb | undefined, fields: Buffer[], client: Client): Promise<Field[]> {
  try {
    return verb ? ["ok", ...(await verb(fields, client))] : ["broken", "It knows no such request."];
  } catch (error) {
    if (error instanceof Refusal) {
      return [error.reason, error.message];
    }
    return ["broken", error instanceof Error ? (error.stack ?? error.message) : String(error)];
  }
}

/** Answers requests, one at a time, for as long as the owner lives. */
export function serve(verbs: Record<string, Verb>): void {
  let turn: Promise<Field[]> = Promise.resolve([]);

  /** A connection's first message is the id of its process, and gets no reply. */
  async function talk(socket: Socket): Promise<void> {
    let client: Client | undefined;
    for await (const [first, ...fields] of messagesOf(socket)) {
      const asker = client;
      if (!asker) {
        client = clientWith(Number(String(first)));
        continue;
      }
      turn = turn.then(() => reply(verbs[String(first)], fields, asker));
      const parts = encode(await turn);
      socket.cork();
      parts.forEach((part) => socket.write(part));
      socket.uncork();
    }
  }

  createServer((socket) => {
    // A client may end at any moment. That ends only its own connection.
    socket.on("error", () => socket.destroy());
    talk(socket).catch(() => socket.destroy());
  }).listen({ fd: listeningSocket });
  endWithOwner();
}
