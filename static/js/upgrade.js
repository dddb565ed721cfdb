// Turns the typing that release 1.0.0 left in this browser into edits and waiting saves.

import * as unsent from "./unsent.js";

const NO_BOX = /^(save_id|replaces|epoch|players|earlier|games|based_on)$/;

/** @param {string} url @param {Record<string, string>} before @param {Record<string, string>} after */
function edit(url, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const [was, now] = [before[name] ?? "", after[name] ?? ""];
    if (was !== now && !NO_BOX.test(name)) unsent.record(url, name, [was], now);
  }
}

/** @param {string} prefix @param {(url: string, kept: any) => void} upgrade */
function each(prefix, upgrade) {
  for (const key of unsent.keysOf(prefix)) {
    const kept = unsent.read(key);
    if (kept) upgrade(key.slice(prefix.length), kept);
    unsent.remove(key);
  }
}

/** @param {[string, string][]} fields */
function boxes(fields) {
  const all = new URLSearchParams(fields);
  return Object.fromEntries(fields.map(([name]) => [name, all.getAll(name).join("\n")]));
}

each("draft:", (url, { title, fields, base = {}, shared, overtaken, waiting, figures = [] }) => {
  const { players = "", epoch = "" } = fields;
  const draft = `${url}/draft?${new URLSearchParams({ players, epoch })}`;
  if (!shared) edit(draft, overtaken ? {} : base, fields);
  if (!waiting) return;
  const seen = JSON.stringify(Object.fromEntries(Object.entries(fields).map(([name, text]) => [name, [text]])));
  const edits = unsent.asField(unsent.pending(draft));
  unsent.write(`save:${url}`, { title, figures, fields: { ...fields, ...waiting, seen, edits } });
});
each("sheets:", (url, fields) => edit(`${url}/draft`, {}, fields));
each("rules:", (url, { sent, fields }) => edit(`${url}/draft`, boxes(JSON.parse(sent)), boxes(fields)));
