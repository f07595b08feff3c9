/**
 * What Score keeps: rounds of entries. This is stored data, at version 1.
 *
 * @typedef {Record<string, string>} InEachLanguage
 * @typedef {Py.pictures.ShownDoubt} Doubt
 * @typedef {{file: string, box: number[]}} Crop
 *
 * @typedef {object} SheetEntry  tapped in, or read from a picture
 * @property {"marks"} kind
 * @property {string} id
 * @property {string} label
 * @property {string} sheet
 * @property {string} player
 * @property {{fields: {bulls: string[], fences: string[]}[], hammers_left: number, game_over: boolean}} marks
 * @property {Doubt[]} doubts  those not yet settled
 * @property {Record<string, Crop>} crops  of the picture: by a field's number, `name`, `hammers`, `total`
 * @property {InEachLanguage[]} notes
 *
 * @typedef {object} LogEntry
 * @property {"log"} kind
 * @property {string} id
 * @property {string} label
 * @property {string | null} text  null for a workbook or a long log, which is kept as a file
 *
 * @typedef {object} PictureEntry  waiting to be read, or refused; it is kept as a file
 * @property {"picture"} kind
 * @property {string} id
 * @property {string} label
 * @property {InEachLanguage | null} refusal
 * @property {boolean} [needsSheet]
 * @property {number} [pages]  of the long sheet that it is one page of
 * @property {string} [sheet]  which sheet the user says it is
 *
 * @typedef {SheetEntry | LogEntry | PictureEntry} Entry
 * @typedef {{id: string, name: string, entries: Entry[]}} Round
 */

import { kept, keptFiles, newId } from "../shell/store.js";
import { toast } from "../shell/toast.js";
import { language, t } from "../shell/words.js";

export const work = kept("score", 1, () => ({
  rounds: /** @type {Round[]} */ ([{ id: "first", name: "", entries: [] }]),
  current: "first",
  /** The texts of users' own specs, by their files' names. */
  specs: /** @type {Record<string, string>} */ ({}),
  lenient: false,
  by: /** @type {"scores" | "places"} */ ("scores"),
  dropped: 0,
}));

export function currentRound() {
  const { rounds, current } = work.value;
  return rounds.find(({ id }) => id === current) ?? rounds[0];
}

/** @param {Round} round */
export function roundName(round) {
  return round.name.trim() || t("score.round", { n: work.value.rounds.indexOf(round) + 1 });
}

export function allEntries() {
  return work.value.rounds.flatMap((round) => round.entries);
}

/** @param {string | undefined} id */
export function entryWith(id) {
  return allEntries().find((entry) => entry.id === id);
}

/** @param {Entry} entry */
export function labelOf(entry) {
  if (entry.label) return entry.label;
  const round = work.value.rounds.find(({ entries }) => entries.includes(entry)) ?? currentRound();
  const n = round.entries.indexOf(entry) + 1 || round.entries.length + 1;
  return t(entry.kind === "log" ? "score.log_number" : "score.sheet_number", { n });
}

/** @param {InEachLanguage} texts */
export function inOurLanguage(texts) {
  return texts[language()] ?? Object.values(texts)[0];
}

/**
 * Save an entry. One that is new joins the present round.
 * @param {Entry} entry
 */
export function keep(entry) {
  if (!entryWith(entry.id)) currentRound().entries.push(entry);
  work.save();
}

/**
 * @param {Entry} entry
 * @param {Entry[]} others
 */
export function replace(entry, others) {
  for (const round of work.value.rounds) {
    round.entries = round.entries.flatMap((one) => (one.id === entry.id ? others : one));
  }
  work.save();
}

/** @param {Entry} entry */
export function remove(entry) {
  const round = work.value.rounds.find(({ entries }) => entries.includes(entry));
  if (!round) return;
  const index = round.entries.indexOf(entry);
  const name = (entry.kind === "marks" && entry.player) || labelOf(entry);
  replace(entry, []);
  toast(t("score.removed", { name }), () => {
    round.entries.splice(index, 0, entry);
    changed();
  });
}

export function addRound() {
  const round = { id: newId(), name: "", entries: [] };
  work.value.rounds.push(round);
  work.value.current = round.id;
  work.save();
}

/** @param {Round} round */
export function removeRound(round) {
  const { rounds } = work.value;
  const [index, name] = [rounds.indexOf(round), roundName(round)];
  rounds.splice(index, 1);
  if (!rounds.length) addRound();
  work.save();
  toast(t("score.removed", { name }), () => {
    work.value.rounds = work.value.rounds.filter(({ entries }) => entries.length);
    work.value.rounds.splice(index, 0, round);
    work.value.current = round.id;
    changed();
  });
}

/** Tells the screen in view of changes that it did not make. */
export const changes = new EventTarget();

export function changed() {
  work.save();
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {{id: string}} entry
 * @param {string} [name]
 */
export function fileKey(entry, name = "file") {
  return `score/${entry.id}/${name}`;
}

/** A removed entry's files stay until the next visit, so that it can be brought back. */
export async function forgetUnusedFiles() {
  for (const key of await keptFiles.keys()) {
    const [part, id] = key.split("/");
    if (part === "score" && !entryWith(id)) await keptFiles.remove(key);
  }
}

/**
 * @param {SheetEntry} entry
 * @returns {Py.scoring.MarkedSheet}
 */
export function asMarked(entry) {
  const { sheet, player, marks } = entry;
  const doubts = entry.doubts.map(({ message }) => inOurLanguage(message));
  return { kind: "marks", label: labelOf(entry), sheet, player, marks, doubts };
}

/**
 * Adds the log, and the specs that it might name, to `files`.
 * @param {LogEntry} entry
 * @param {Record<string, Blob>} files
 * @returns {Promise<Py.scoring.Log>}
 */
export async function asLog(entry, files) {
  for (const [name, text] of Object.entries(work.value.specs)) files[name] ??= new Blob([text]);
  const content = entry.text ?? (await keptFiles.get(fileKey(entry))) ?? "";
  files[entry.id] = new Blob([content]);
  return { kind: "log", label: labelOf(entry), file: entry.id };
}

/**
 * A round as Python takes it, and the entries that it holds, which leave out unread pictures.
 * @param {Round} round
 * @param {Record<string, Blob>} files
 */
export async function asRound(round, files) {
  const held = round.entries.filter((entry) => entry.kind !== "picture");
  const entries = await Promise.all(
    held.map((entry) => (entry.kind === "log" ? asLog(entry, files) : asMarked(entry))),
  );
  return { round: { name: roundName(round), entries }, held };
}
