// Starts the app on the engine in WebAssembly.

import { start } from "../../slidewise-cli/web/app.js";
import { wasmTransport } from "./transport.js";

start(wasmTransport());
