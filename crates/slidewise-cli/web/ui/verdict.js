/** @import {Answer} from "../engine/types.js" */
import { isCancellation } from "../engine/job.js";
import { fill, h, set } from "./dom.js";
import { messageOf } from "./notices.js";
import { sentence, verdictOf } from "./words.js";

/** A box that says how a search stands. */
export class Verdict {
  element = h("div", { class: "verdict", role: "status" });

  /** @param {string} tone `good`, `bad`, `open`, `busy` or `idle` @param {string} headline @param {string} detail */
  say(tone, headline, detail = "") {
    set(this.element, { "data-tone": tone });
    fill(this.element, h("strong", {}, headline), detail && h("p", {}, detail));
  }

  /** @param {Answer} answer */
  show(answer) {
    const { tone, headline, detail } = verdictOf(answer);
    this.say(tone, headline, detail);
  }

  /** @param {string} headline @param {unknown} error */
  fail(headline, error) {
    if (!isCancellation(error)) this.say("bad", headline, sentence(messageOf(error)));
  }
}
