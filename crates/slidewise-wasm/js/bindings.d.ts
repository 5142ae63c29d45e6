/** What wasm-bindgen makes of `src/lib.rs`. */
declare module "slidewise-bindings" {
  export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function respond(request: string): string;
  export function search(request: string): void;
}
