// What the simulator takes on. Each limit keeps a browser's tab alive, or is that of a usual GPU.

const kibibyte = 1024;
const mebibyte = 1024 * kibibyte;

export const maxWorkItems = 2 ** 22;
export const maxGroupSize = 1024;
/** Unless a launch asks for another size. A ballot has a bit for each lane of the largest. */
export const subGroupSize = 32;
export const maxSubGroupSize = 128;
/** Of the events that kernels have made and not released. */
export const maxDeviceEvents = 2048;

/** Of all a launch's buffers together. */
export const maxBufferBytes = 64 * mebibyte;
export const maxLocalBytes = 64 * kibibyte;
/** Of all the `__constant` variables that a kernel uses. */
export const maxConstantBytes = mebibyte;
/** Of one work-item's arrays, vectors and structs. */
export const maxPrivateBytes = mebibyte;
/** Of the private memory and the registers of all the work-items that wait at a barrier. */
export const maxWaitingBytes = 256 * mebibyte;

/** A few seconds' worth. A step is about one scalar instruction; an access or a call is several. */
export const maxSteps = 200_000_000;

export const maxPrintedCharacters = 64 * kibibyte;
