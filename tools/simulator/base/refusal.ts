/** The launch was not run, or not to its end. The message is whole sentences for the reader. */
export class Refusal extends Error {
  constructor(
    /** A feature that the simulator lacks; a launch past its limits; one that OpenCL forbids. */
    readonly reason: "unsupported" | "too-large" | "invalid",
    message: string,
    /** 0 if no line is to blame. */
    readonly line = 0,
  ) {
    super(message);
  }
}
