// This needs no browser, and Node 20 lacks `JSON.rawJSON` as older browsers do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse, stringify } from "../../crates/slidewise-cli/web/engine/json.js";

test("numbers in id and meta keep their digits, and text stays text", () => {
  const text = String.raw`{"id":9007199254740993,"meta":["\\",1.0,"\" 1.0",-1e400,"#1:2"],"length":3}`;
  assert.equal(stringify(structuredClone(parse(text))), text);
  assert.deepEqual(parse('{"id":7,"seconds":1.0}'), { id: 7, seconds: 1 });
});
