/** The screen on which all that is kept can be saved to a file, brought back, or cleared. */

import { home } from "../transport.js";
import { h } from "./dom.js";
import { Failure } from "./failure.js";
import { base64, download } from "./files.js";
import { site } from "./settings.js";
import { keptFiles, PREFIX } from "./store.js";
import { button, failureNote, fileButton, heading, note } from "./widgets.js";
import { t } from "./words.js";

const FORMAT = "rollwrite-work";
const VERSION = 1;

/**
 * @typedef {object} Saved
 * @property {string} format
 * @property {number} version
 * @property {Record<string, {version: number, value: object}>} parts
 * @property {Record<string, {type: string, base64: string}>} files
 */

const keys = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));

async function save() {
  /** @type {Saved} */
  const saved = { format: FORMAT, version: VERSION, parts: {}, files: {} };
  for (const key of keys()) {
    saved.parts[key.slice(PREFIX.length)] = JSON.parse(localStorage[key]);
  }
  for (const key of await keptFiles.keys()) {
    const file = await keptFiles.get(key);
    if (file) saved.files[key] = { type: file.type, base64: await base64(file) };
  }
  const day = new Date().toLocaleDateString("sv");
  download(new Blob([JSON.stringify(saved)]), `rollwrite-${day}.json`);
}

/**
 * All of it is read before anything is replaced.
 * @param {File} file
 */
async function readSaved(file) {
  try {
    /** @type {Saved} */
    const saved = JSON.parse(await file.text());
    if (saved.format === FORMAT && saved.version > VERSION) return new Failure("later_work");
    const whole = Object.values(saved.parts).every((part) => part.version > 0 && part.value);
    if (saved.format !== FORMAT || !whole) return new Failure("not_work");
    const files = Object.entries(saved.files).map(([key, { type, base64 }]) => {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      return { key, file: new Blob([bytes], { type }) };
    });
    return { parts: saved.parts, files };
  } catch {
    return new Failure("not_work");
  }
}

/** @param {{parts: Saved["parts"], files: {key: string, file: Blob}[]}} work */
async function replaceAll({ parts, files }) {
  for (const key of keys()) localStorage.removeItem(key);
  for (const key of await keptFiles.keys()) await keptFiles.remove(key);
  for (const [name, part] of Object.entries(parts)) {
    localStorage.setItem(PREFIX + name, JSON.stringify(part));
  }
  for (const { key, file } of files) await keptFiles.put(key, file);
  history.replaceState(null, "", parts.score ? "#/score" : "#/");
  location.reload();
}

/** @returns {import("./places.js").Screen} */
export function open() {
  /** @type {Failure | null} */
  let failure = null;
  /** @type {{question: string, yes: string, work: Parameters<typeof replaceAll>[0]} | null} */
  let asking = null;

  /** @param {File[]} files */
  async function bringBack([file]) {
    const work = await readSaved(file);
    failure = work instanceof Failure ? work : null;
    if (work instanceof Failure) return;
    asking = { question: t("shell.replace_sure"), yes: t("shell.replace_yes"), work };
  }

  function clear() {
    const work = { parts: {}, files: [] };
    asking = { question: t("shell.clear_sure"), yes: t("shell.clear_yes"), work };
  }

  const keep = () => {
    asking = null;
  };

  /** @param {NonNullable<typeof asking>} asked */
  const question = (asked) =>
    h(
      "div",
      { role: "alert" },
      note(
        "warning",
        h("p", null, asked.question),
        h(
          "div.row.even",
          null,
          button(asked.yes, () => replaceAll(asked.work), { kind: "danger" }),
          button(t("shell.keep"), keep),
        ),
      ),
    );

  const view = () =>
    h(
      "div.narrow.stack",
      null,
      heading(t("shell.part_work"), { under: t("shell.work_about") }),
      h(
        "div.card.stack",
        null,
        button(t("shell.save_work"), save, { kind: "primary", icon: "download" }),
        fileButton(t("shell.open_work"), bringBack, { icon: "upload", accept: ".json" }),
        button(t("shell.clear_work"), clear, { icon: "bin" }),
        failureNote(failure),
        asking && question(asking),
      ),
      h("p.quiet", null, t(`shell.privacy_${home.name}`)),
      h("p.quiet", null, t("shell.credits", { version: site.version })),
      home.about(),
    );
  return { title: () => t("shell.part_work"), view };
}
