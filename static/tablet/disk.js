// The club's folder in the browser's storage: each file in blocks, so that a save writes only those that it changed.

export const BLOCK = 65536;
/** Several sites may share one host. */
const NAME = `hand-and-foot ${new URL("./", import.meta.url).pathname}`;

/** Another tab has become the one that keeps score. */
export class TakenOver extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * All or nothing, and on the disk once it has ended.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<T>} job
 * @returns {Promise<T>}
 */
async function transaction(mode, job) {
  // Safari drops a connection that is kept while the tablet sleeps.
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore("disk");
  const database = await result(opening);
  const running = database.transaction("disk", mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    running.oncomplete = resolve;
    running.onabort = () => reject(running.error ?? new Error("The storage gave no reason."));
  });
  try {
    const value = await job(running.objectStore("disk"));
    await ended;
    return value;
  } catch (error) {
    ended.catch(() => {});
    if (!running.error) running.abort();
    throw error;
  } finally {
    database.close();
  }
}

/** @param {string} path @param {number} [from] */
const blocksOf = (path, from = 0) => IDBKeyRange.bound([path, from], [path, Infinity]);

/**
 * @param {string} [writer] With this, no other tab can write from now on.
 * @returns {Promise<Map<string, Uint8Array<ArrayBuffer>>>} every file by its path
 */
export function readAll(writer) {
  return transaction(writer ? "readwrite" : "readonly", async (store) => {
    if (writer) store.put(writer, "writer");
    const files = new Map();
    for (const [path, size] of Object.entries((await result(store.get("sizes"))) ?? {})) {
      const content = new Uint8Array(size);
      (await result(store.getAll(blocksOf(path)))).forEach((block, at) => content.set(block, at * BLOCK));
      files.set(path, content);
    }
    return files;
  });
}

/**
 * @param {string} writer
 * @param {Record<string, number>} sizes of all the files that there are now
 * @param {[string, number, Uint8Array][]} blocks those that have changed
 */
export function write(writer, sizes, blocks) {
  return transaction("readwrite", async (store) => {
    if ((await result(store.get("writer"))) !== writer) throw new TakenOver();
    for (const [path, size] of Object.entries((await result(store.get("sizes"))) ?? {})) {
      if ((sizes[path] ?? 0) < size) store.delete(blocksOf(path, Math.ceil((sizes[path] ?? 0) / BLOCK)));
    }
    for (const [path, at, block] of blocks) store.put(block, [path, at]);
    store.put(sizes, "sizes");
  });
}
