// Keeps a folder of Python's memory file system in step with the browser's storage.

import * as disk from "./disk.js";

/**
 * @param {any} FS Emscripten's file system
 * @param {string} folder
 * @param {string} writer
 */
export function keptFolder(FS, folder, writer) {
  /** @type {Map<string, {node: any, size: number}>} What the storage holds. */
  let stored = new Map();
  /** @type {Map<any, Set<number>>} The blocks written since, by file. */
  let written = new Map();

  const write = FS.write;
  FS.write = (/** @type {any} */ stream, /** @type {any[]} */ ...rest) => {
    const [, , length, position = stream.flags & 1024 ? stream.node.usedBytes : stream.position] = rest;
    const blocks = written.get(stream.node) ?? new Set();
    for (let at = Math.floor(position / disk.BLOCK); at * disk.BLOCK < position + length; at++) blocks.add(at);
    written.set(stream.node, blocks);
    return write(stream, ...rest);
  };

  /** @returns {[string, any][]} */
  function files(within = "") {
    const names = FS.readdir(`${folder}/${within}`).filter((/** @type {string} */ name) => !/^\.\.?$/.test(name));
    return names.flatMap((/** @type {string} */ name) => {
      const { node } = FS.lookupPath(`${folder}/${within}${name}`);
      return FS.isDir(node.mode) ? files(`${within}${name}/`) : [[within + name, node]];
    });
  }

  const asItIs = () => new Map(files().map(([path, node]) => [path, { node, size: node.usedBytes }]));

  /** Makes the folder what the storage holds. @param {Map<string, Uint8Array>} saved */
  function load(saved) {
    FS.mkdirTree(folder);
    for (const [path] of files()) FS.unlink(`${folder}/${path}`);
    for (const [path, content] of saved) {
      FS.mkdirTree(`${folder}/${path}`.replace(/\/[^/]*$/, ""));
      FS.writeFile(`${folder}/${path}`, content, { canOwn: true });
    }
    [stored, written] = [asItIs(), new Map()];
  }

  /** Settles once all that has changed is on the disk. */
  async function flush() {
    const now = asItIs();
    /** @type {[string, number, Uint8Array][]} */
    const blocks = [];
    for (const [path, { node, size }] of now) {
      const was = stored.get(path);
      const sameUpTo = was && was.node === node ? (was.size === size ? Infinity : Math.min(was.size, size)) : 0;
      for (let at = 0; at * disk.BLOCK < size; at++) {
        if (!written.get(node)?.has(at) && (at + 1) * disk.BLOCK <= sameUpTo) continue;
        const block = node.contents.slice(at * disk.BLOCK, Math.min((at + 1) * disk.BLOCK, size));
        blocks.push([path, at, new Uint8Array(block.buffer)]);
      }
    }
    const resized = now.size !== stored.size || [...now].some(([path, { size }]) => stored.get(path)?.size !== size);
    if (blocks.length || resized) {
      await disk.write(writer, Object.fromEntries([...now].map(([path, { size }]) => [path, size])), blocks);
    }
    [stored, written] = [now, new Map()];
  }

  return { load, flush };
}
