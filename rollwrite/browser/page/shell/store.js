/**
 * Work that is kept in the browser: each part's JSON as `{version, value}`, and files. Both are
 * stored data: a part that changes its form raises its version and gives `upgrade`.
 */

import { redraw } from "./dom.js";
import { Failure } from "./failure.js";
import { hasDatabase } from "./shelf.js";
import { COMMON, replaceWorkOf, shelfOf } from "./sites.js";

/** @type {string | null} */
let site = null;
let shelf = COMMON;
let isReplaced = false;
let hasAskedToLast = false;
/** The parts that a later rollwrite wrote, which are left whole for it. @type {Set<string>} */
const fromLater = new Set();
/** What the browser would not take lasts until the page is closed. @type {Map<string, string>} */
const unsavedTexts = new Map();
/** @type {Map<string, import("./shelf.js").Bytes>} */
const unsavedFiles = new Map();
/** Why the last file was not taken. */
let refusal = "";

export const storage = {
  /** Whether the browser has promised not to erase the work by itself. */
  isLasting: false,
  /** Why work is not being kept, as a key of `shell`'s words, or "". */
  get trouble() {
    if (fromLater.size) return "storage_later";
    return unsavedTexts.size ? "storage_full" : unsavedFiles.size && refusal ? refusal : "";
  },
};

class Unreachable extends Failure {
  constructor() {
    super("storage");
  }

  get passing() {
    return true;
  }
}

/** @returns {never} */
function unreachable() {
  throw new Unreachable();
}

/** @param {unknown} error */
export function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/**
 * Call it before any work is used.
 * @param {string | null} address  of the static site, if that is the page's home
 */
export async function openStore(address) {
  site = address;
  if (site) shelf = await shelfOf(site);
  noteLasting(navigator.storage?.persisted?.());
  addEventListener("visibilitychange", saveFiles);
}

/** @param {Promise<boolean> | undefined} answer */
async function noteLasting(answer) {
  if (await answer?.catch(() => false)) {
    storage.isLasting = true;
    redraw();
  }
}

/** Firefox puts the question to the user, so it waits until there is work to keep. */
function askToLast() {
  if (!hasAskedToLast) noteLasting(navigator.storage?.persist?.());
  hasAskedToLast = true;
}

/**
 * @template T
 * @param {string} name
 * @param {number} version
 * @param {() => T} fresh
 * @param {(old: any, version: number) => T} [upgrade]
 */
export function kept(name, version, fresh, upgrade = (old) => old) {
  /** @type {T | undefined} */
  let value;
  /** The stored text as this tab last knew it. @type {string | null} */
  let known = null;
  const load = () => {
    known = textOf(name);
    const stored = parsed(known);
    if (stored?.version > version) fromLater.add(name);
    else fromLater.delete(name);
    if (!stored || fromLater.has(name)) return fresh();
    const now = stored.version < version ? upgrade(stored.value, stored.version) : stored.value;
    return /** @type {T} */ ({ ...fresh(), ...now });
  };
  const work = {
    get value() {
      value ??= load();
      return value;
    },
    set value(other) {
      value ??= load(); // to learn whether a later rollwrite wrote it
      value = other;
    },
    /** Call it after each change to `value`. */
    save() {
      const text = JSON.stringify({ version, value: work.value });
      redraw();
      if (fromLater.has(name) || isReplaced) return;
      if (name !== "settings") askToLast();
      try {
        localStorage.setItem(shelf.prefix + name, text);
        known = text;
        unsavedTexts.delete(name);
      } catch {
        unsavedTexts.set(name, text);
      }
    },
  };
  const catchUp = () => {
    if (value === undefined || isReplaced || textOf(name) === known) return;
    value = load();
    unsavedTexts.delete(name);
    // Another tab changed it, so the screen must start again from what is there now.
    dispatchEvent(new CustomEvent("workchange", { detail: name }));
    redraw();
  };
  // A tab that was asleep has heard of no change, and would save its old work over the new.
  for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, catchUp);
  return work;
}

/** @param {string} name */
function textOf(name) {
  try {
    return localStorage.getItem(shelf.prefix + name);
  } catch {
    return null;
  }
}

/** @param {string | null} text */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(5));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The newest first, so that one that is too large holds back no other. */
async function saveFiles() {
  for (const [key, file] of [...unsavedFiles].reverse()) {
    if (isReplaced || unsavedFiles.get(key) !== file) continue;
    try {
      await shelf.withFiles("readwrite", (files) => files.put(file, key));
    } catch (error) {
      refusal = isFull(error) ? "storage_full" : "storage_closed";
      return redraw();
    }
    if (unsavedFiles.get(key) === file) unsavedFiles.delete(key);
  }
  if (!unsavedFiles.size) refusal = "";
  redraw();
}

/** The key of each file that this visit has been given, in turn. @type {string[]} */
const givenKeys = [];

/** Reading throws a `Failure` while the database is out of reach. */
export const keptFiles = {
  /**
   * @param {string} key
   * @param {Blob} file
   */
  async put(key, file) {
    givenKeys.push(key);
    unsavedFiles.set(key, { type: file.type, bytes: await file.arrayBuffer() });
    await saveFiles();
  },
  /**
   * @param {string} key
   * @returns {Promise<Blob | null>}
   */
  async get(key) {
    const stored = () => shelf.withFiles("readonly", (files) => files.get(key)).catch(unreachable);
    const file = unsavedFiles.get(key) ?? (hasDatabase() && (await stored()).result);
    return file ? new Blob([file.bytes], { type: file.type }) : null;
  },
  /** @param {string} key */
  async remove(key) {
    unsavedFiles.delete(key);
    await shelf.withFiles("readwrite", (files) => files.delete(key)).catch(() => null);
  },
  async keys() {
    const stored = () => shelf.withFiles("readonly", (all) => all.getAllKeys()).catch(unreachable);
    const keys = hasDatabase() ? (await stored()).result.map(String) : [];
    return [...new Set([...keys, ...unsavedFiles.keys()])];
  },
  /**
   * Remove what no work needs. That cannot be told of a later rollwrite's work, nor of a file
   * that comes meanwhile, since a file is kept before the work names it.
   * @param {(key: string) => boolean} isUnused
   */
  async tidy(isUnused) {
    const from = givenKeys.length;
    for (const key of await this.keys().catch(() => [])) {
      const isNew = givenKeys.includes(key, from);
      if (!isNew && isUnused(key) && !fromLater.size) await this.remove(key);
    }
  },
};

/** Each part's JSON, also where the browser would not take it. */
export function allTexts() {
  const unsaved = Object.fromEntries(unsavedTexts);
  try {
    return { ...shelf.texts(), ...unsaved };
  } catch {
    return unsaved; // with cookies blocked there is no localStorage
  }
}

/** @returns {Promise<import("./shelf.js").Contents>}  the whole of it, or it throws */
export async function allWork() {
  const unsaved = [...unsavedFiles];
  const { files } = await shelf.contents();
  return { texts: allTexts(), files: new Map([...files, ...unsaved, ...unsavedFiles]) };
}

/**
 * The page must then be loaded anew. If it throws, nothing has changed.
 * @param {import("./shelf.js").Contents} contents
 */
export async function replaceWork(contents) {
  // A picture that is still being read must not bring the old work back.
  isReplaced = true;
  try {
    await (site ? replaceWorkOf(site, contents) : shelf.replace(contents));
  } catch (error) {
    isReplaced = false;
    throw error;
  }
}
