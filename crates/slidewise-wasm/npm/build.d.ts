/** `threads-web.js` or `threads-node.js`, as the build chooses. */
declare module "slidewise-threads" {
  export function threads(script: string): {
    spawn: () => import("../js/pool.js").Thread;
    cores: number;
  };
}

/** As much of Node as is used. */
declare module "node:os" {
  export function availableParallelism(): number;
}

declare module "node:worker_threads" {
  export class Worker {
    constructor(script: string, options: { eval: boolean; execArgv: string[] });
    on(event: "message", listener: (line: string) => void): this;
    on(event: "error", listener: (error: Error) => void): this;
    postMessage(message: unknown): void;
    ref(): void;
    unref(): void;
    terminate(): Promise<number>;
  }
}
