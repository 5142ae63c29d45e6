/** What wasm-bindgen makes of `src/lib.rs`. */
declare module "slidewise-bindings" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function decode(file: Uint8Array): string;
  export function respond(request: string): string;
  export function search(request: string): void;
}
