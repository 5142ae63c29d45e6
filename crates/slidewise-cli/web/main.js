// Starts the app on the server's engine.

import { start } from "./app.js";
import { httpTransport } from "./engine/http.js";

start(Promise.resolve(httpTransport));
