// A step of the set-up keeps its typing while its page is left.

import { draftOf } from "./drafts.js";
import { capable } from "./server.js";

/** @type {HTMLFormElement} */
const form = document.getElementById("setup");

if (capable) draftOf(form);
