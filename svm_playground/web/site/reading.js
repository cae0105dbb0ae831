// Says which file Python is reading, and offers to stop that.

import { setText } from "../dom.js";
import { part } from "./status.js";
import { newTicket } from "./transport.js";

export function createReading() {
  const [card, words, seconds] = ["#reading", "#reading span", "#reading small"].map(part);
  let [ticket, timer] = [newTicket(), 0];
  part("#reading button").addEventListener("click", () => {
    URL.revokeObjectURL(ticket);
    ticket = newTicket();
  });

  return {
    /** It goes with a file, and Stop revokes it. */
    ticket: () => ticket,
    /** @param {string | null} name Null once the reading has ended. */
    show(name) {
      clearInterval(timer);
      card.hidden = name === null;
      setText(words, name === null ? "" : `Reading “${name}”`);
      if (name === null) return;
      const began = performance.now();
      const count = () => setText(seconds, `${Math.round((performance.now() - began) / 1000)} s so far`);
      timer = setInterval(count, 1000);
      count();
    },
  };
}
