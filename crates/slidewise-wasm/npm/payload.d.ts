// The build writes `payload.js`.

/** The engine's module, gzipped, in base64. */
export const module: string;
/** The worker's script. */
export const worker: string;
