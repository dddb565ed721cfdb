// Copies the newsletter text. Plain HTTP has no navigator.clipboard, so it selects the text and asks the browser.

import { capable } from "./server.js";

/** @type {HTMLTextAreaElement} */
const text = document.getElementById("text");
const said = document.getElementById("copied");

if (capable) {
  document.getElementById("copy").addEventListener("click", () => {
    text.focus();
    text.setSelectionRange(0, text.value.length);
    said.className = "notice done";
    said.textContent = document.execCommand("copy")
      ? "Copied. Now paste it into your newsletter."
      : "The text is selected. Choose Copy from your device's menu.";
  });
}
