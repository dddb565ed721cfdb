// The new-game form keeps its names and its rules while its page is left.

import { draftOf } from "./drafts.js";
import { capable } from "./server.js";

/** @type {HTMLFormElement} */
const form = document.getElementById("new-game");

if (capable) {
  draftOf(form, {
    filled: () => {
      form.querySelector("[name=rules]:checked")?.closest("details")?.setAttribute("open", "");
      form.dispatchEvent(new Event("input"));
    },
    heard: (_, undrawn) => undrawn.some((name) => name.includes("sides-")) && location.replace(form.action),
  });
}
