// Hands a file to the device's share sheet, or else downloads it. Without scripts, its link or form downloads it.

import { picture } from "./picture.js";
import { ask, capable, fileFrom } from "./server.js";

/** @type {WeakMap<Element, File>} A share sheet opens only just after a touch, and a file may take longer to make. */
const ready = new WeakMap();

/** @param {File} file @returns {Promise<boolean | null>} whether it went, or null if that takes another touch */
async function handOver(file) {
  if (navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      if (error.name === "AbortError") return false;
      if (error.name === "NotAllowedError") return null;
    }
  }
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
  return true;
}

/** @param {any} control @returns {Promise<File | null>} */
function fileOf({ dataset, form, href }) {
  if (dataset.picture) return picture(JSON.parse(dataset.picture));
  return fileFrom(form?.action ?? href, form && [...new FormData(form), ["later", "y"]]);
}

/** @param {any} control a link or a form's button. `data-share` may name an address that is told once it has gone. */
async function share(control) {
  const again = ready.get(control);
  ready.delete(control);
  control.dataset.label ??= control.textContent;
  control.textContent = "Getting it ready…";
  const file = again ?? (await fileOf(control));
  const went = file && (await handOver(file));
  control.textContent = !file ? "That did not work. Try again" : control.dataset.label;
  if (file && went === null) {
    ready.set(control, file);
    control.textContent = "It is ready: send it";
  }
  if (went && control.dataset.share && (await ask(control.dataset.share, {}))?.ok) location.reload();
}

if (capable) {
  let busy = false;
  document.addEventListener("click", async (event) => {
    const control = /** @type {Element} */ (event.target).closest("[data-share]");
    if (!control) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    await share(control).finally(() => (busy = false));
  });
}
