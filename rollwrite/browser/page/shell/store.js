/**
 * Work that is kept in the browser: JSON in localStorage, under `rollwrite.NAME` as
 * `{version, value}`, and pictures in IndexedDB. Both are stored data: a part that changes its
 * form raises its version and gives `upgrade`.
 */

import { redraw } from "./dom.js";

export const PREFIX = "rollwrite.";

/** Why work is not being kept, as a key of `shell`'s words, or "". */
export const storage = { trouble: "" };

/**
 * @template T
 * @param {string} name
 * @param {number} version
 * @param {() => T} fresh
 * @param {(old: any, version: number) => T} [upgrade]
 */
export function kept(name, version, fresh, upgrade = (old) => old) {
  let fromLater = false;
  const load = () => {
    const stored = read(PREFIX + name);
    fromLater = stored?.version > version;
    if (fromLater) storage.trouble = "storage_later";
    if (!stored || fromLater) return fresh();
    const value = stored.version < version ? upgrade(stored.value, stored.version) : stored.value;
    return /** @type {T} */ ({ ...fresh(), ...value });
  };
  const work = {
    value: load(),
    /** Call it after each change to `value`. */
    save() {
      // What a later rollwrite wrote is left whole for it.
      if (fromLater) return;
      try {
        localStorage.setItem(PREFIX + name, JSON.stringify({ version, value: work.value }));
      } catch {
        storage.trouble = "storage_full";
      }
      redraw();
    },
  };
  addEventListener("storage", (event) => {
    if (event.key !== null && event.key !== PREFIX + name) return;
    work.value = load();
    // Another tab changed it, so the screen must start again from what is there now.
    dispatchEvent(new CustomEvent("workchange", { detail: name }));
  });
  return work;
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(5));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest<T>} act
 * @returns {Promise<T>}
 */
async function withFiles(mode, act) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("rollwrite", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction("files", mode);
  const request = act(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** What the database would not take lasts at least until the page is closed. */
const unsaved = new Map();

export const keptFiles = {
  /**
   * @param {string} key
   * @param {Blob} file
   */
  async put(key, file) {
    try {
      // Bytes, since Safari's private windows keep no Blob.
      const entry = { type: file.type, bytes: await file.arrayBuffer() };
      await withFiles("readwrite", (files) => files.put(entry, key));
    } catch {
      unsaved.set(key, file);
      storage.trouble = "storage_full";
      redraw();
    }
  },
  /**
   * @param {string} key
   * @returns {Promise<Blob | null>}
   */
  async get(key) {
    const entry = await withFiles("readonly", (files) => files.get(key)).catch(() => null);
    return entry ? new Blob([entry.bytes], { type: entry.type }) : (unsaved.get(key) ?? null);
  },
  /** @param {string} key */
  async remove(key) {
    unsaved.delete(key);
    await withFiles("readwrite", (files) => files.delete(key)).catch(() => null);
  },
  async keys() {
    const keys = await withFiles("readonly", (files) => files.getAllKeys()).catch(() => []);
    return [...keys.map(String), ...unsaved.keys()];
  },
};
