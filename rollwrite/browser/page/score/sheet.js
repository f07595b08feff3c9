/** One sheet, a field at a time and then its hammers: tapped in, or mended over its picture. */

import { TappableField } from "../field/field.js";
import { classList, classNames } from "../shell/class-list.js";
import { focus, h } from "../shell/dom.js";
import { addressOf, takeDropped } from "../shell/files.js";
import { address, go, goUp, remember } from "../shell/places.js";
import { Answer, ask } from "../shell/python.js";
import { usualPaper } from "../shell/settings.js";
import { keptFiles, newId } from "../shell/store.js";
import { announce } from "../shell/toast.js";
import {
  actionBar,
  button,
  failureNote,
  heading,
  iconButton,
  note,
  textBox,
} from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { add, pictureButtons } from "./adding.js";
import { downloadWith } from "./asking.js";
import { itemWords, kindOf, Marker } from "./marks.js";
import { RoundTable, roundMenu, sortNew } from "./rounds.js";
import { faultsAndFences, fieldStep, hammerStep, shownFaults, stepTabs } from "./steps.js";
import {
  addressOfEntry,
  asMarked,
  changes,
  entryWith,
  fileKey,
  inOurLanguage,
  keep,
  labelOf,
  remove,
  roundOf,
} from "./work.js";

/**
 * @typedef {import("../shell/places.js").Place} Place
 * @typedef {import("./work.js").SheetEntry} SheetEntry
 */

/**
 * It joins the round at its first mark.
 * @param {Place} place
 * @param {string} given  any name for a sheet, or all that its QR code holds
 */
export async function openNewSheet(place, given) {
  const { value } = await ask("score.sheet", { sheet: given }, { signal: place.signal });
  const { sheet, player, round, picture } = value;
  const fields = picture.fields.map(() => ({ bulls: [], fences: [] }));
  const marks = { fields, hammers_left: picture.hammers, game_over: false };
  const blank = { label: "", round, unsorted: true, doubts: [], crops: {}, notes: [] };
  return openSheet(place, { kind: "marks", id: newId(), sheet, player, marks, ...blank }, value);
}

/**
 * @param {Place} place
 * @param {SheetEntry} entry
 * @param {Py.scoring.Opened} [known]
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openSheet({ signal, query }, entry, known) {
  const judged = new Answer("score.judge", signal);
  const pdf = new Answer("score.drawn_file", signal);
  const log = new Answer("score.as_log", signal);
  const table = new RoundTable(signal, () => roundOf(entry));
  const opened = known ?? (await ask("score.sheet", { sheet: entry.sheet }, { signal })).value;
  const wasRead = Object.keys(entry.crops).length > 0;
  const last = opened.picture.fields.length;
  const stepOfDoubt = () => entry.doubts[0] && (entry.doubts[0].field ?? last);
  const asked = Number.parseInt(query.get("step") ?? "", 10);
  /** @type {import("./steps.js").Sheet} */
  const sheet = {
    entry,
    picture: opened.picture,
    judged: () => (judged.failure ? null : judged.value),
    marker: new Marker(entry, opened.picture.hammers, changed),
    field: new TappableField(),
    crops: await cropsOf(entry),
    overPhoto: true,
    tapping: false,
    step: asked >= 0 && asked <= last ? asked : (stepOfDoubt() ?? 0),
    turnTo,
  };

  function keepAddress() {
    const path = entryWith(entry.id) ? ["sheet", entry.id] : null;
    if (path) remember(signal, address(["score", ...path], { step: sheet.step }));
  }

  /** @param {number} step */
  function turnTo(step) {
    sheet.step = step;
    sheet.tapping = false;
    sheet.field.letGo();
    keepAddress();
  }

  /** @param {string} said */
  async function changed(said) {
    sheet.tapping = true;
    keep(entry);
    keepAddress();
    const before = judged.value?.faults.map(({ message }) => message) ?? [];
    const now = (await judged.ask(asMarked(entry)))?.value;
    if (!now) return;
    if (wasRead) table.refresh();
    else if (entry.unsorted && entry.round) sortNew();
    const fresh = shownFaults(sheet, sheet.step).filter((one) => !before.includes(one.message));
    const total = t("score.total_is", { total: now.total });
    announce([said, ...fresh.map(({ message }) => message), total].join(" "));
  }

  /** @param {string} name */
  function rename(name) {
    Object.assign(entry, { player: name, corrected: true });
    keep(entry);
    keepAddress();
    return wasRead && table.refresh();
  }

  function discard() {
    remove(entry);
    go("#/score", { replace: true });
  }

  /** @param {import("./work.js").Doubt} doubt */
  function question(doubt) {
    const { field, item } = doubt;
    const kind = field === null ? "other" : kindOf(item);
    const counted = field !== null && sheet.marker.has(field, item);
    /** @param {[string, boolean]} answer  its words, and whether it takes the other reading */
    const offer = ([words, takeOther]) =>
      button(t(`score.${words}`), () => {
        sheet.marker.settle(doubt, takeOther);
        turnTo(stepOfDoubt() ?? sheet.step);
        focus(".action-bar .button:last-child");
      });
    const answers =
      kind === "other"
        ? [doubt.other && offer(["change_it", true]), offer(["checked", false])]
        : [offer(["no", counted]), offer(["yes", !counted])];
    return h(
      "div.question",
      { role: "group", "aria-labelledby": "question" },
      h("p.label", { id: "question" }, t(`score.ask_${kind}`, itemWords(item))),
      h("p.hint", null, inOurLanguage(doubt.message)),
      h("div.row.even", { key: `${field} ${item}` }, answers),
    );
  }

  function action() {
    const doubt = entry.doubts.find(({ field }) => (field ?? last) === sheet.step);
    if (doubt) return question(doubt);
    const { marker } = sheet;
    const undo = iconButton("undo", t("shell.undo"), () => turnTo(marker.undo()), !marker.canUndo);
    const onward = (/** @type {string} */ label, /** @type {() => unknown} */ onclick) => [
      undo,
      button(label, onclick, { kind: "primary" }),
    ];
    const doubted = stepOfDoubt();
    if (doubted !== undefined) return onward(t("score.next_doubt"), () => turnTo(doubted));
    if (!wasRead && sheet.step < last) {
      const next = opened.picture.fields[sheet.step + 1];
      const label = next ? t("score.next_field", { name: next.name }) : t("score.next_hammers");
      return onward(label, () => turnTo(sheet.step + 1));
    }
    const other = table.rows.find((row) => row.needs_a_look && table.held[row.entry] !== entry);
    if (!other) return onward(t("score.done"), () => goUp("#/score"));
    const href = addressOfEntry(table.held[other.entry], other.game);
    return onward(t("score.next_sheet"), () => go(href, { replace: true }));
  }

  /** While it is being tapped in, the running sum is shown, and not what would count. */
  function isEarly() {
    const begun = entry.marks.fields.every(({ fences }) => fences.length);
    return !begun && sheet.step < last && !wasRead;
  }

  function total() {
    const now = judged.value;
    const untouched = !entryWith(entry.id);
    const early = isEarly();
    const isAsked = Boolean(table.rowOf(entry)?.conflicts.length);
    const points = isAsked ? `${now?.total}?` : early ? now?.total : now?.points;
    const isFinal = !early && !isAsked && now?.standing !== "unfinished";
    return h(
      "p.total",
      { class: { stale: judged.failure } },
      h(
        "span",
        null,
        t("score.total"),
        h("small", null, !untouched && ((isFinal && now?.rank) || t("score.so_far"))),
      ),
      h("span.box.sum.written", null, now && !untouched && !judged.failure ? points : "–"),
    );
  }

  /** Once the name has been asked for, its box stays at the top, so that typing is not cut off. */
  let asksName = false;

  function nameCard() {
    const row = table.rowOf(entry);
    const missing = row?.lacks_a_name ? (table.places?.missing ?? []) : [];
    /** @param {string} name */
    const offer = (name) =>
      h("button.chip", { key: name, type: "button", onclick: () => rename(name) }, name);
    return h(
      "div.card.stack",
      null,
      sheet.crops.name && h("img.crop", { src: sheet.crops.name.src, alt: t("score.name_crop") }),
      textBox(t("score.player"), entry.player, rename, { list: "class", maxlength: 120 }),
      h(
        "datalist",
        { id: "class" },
        classList.value.names.map((value) => h("option", { value })),
      ),
      missing.length > 0 && [
        h("p.hint", { id: "missing" }, t("score.missing")),
        h("div.row", { role: "group", "aria-labelledby": "missing" }, missing.map(offer)),
      ],
      !asksName && totalCrop(),
    );
  }

  const totalCrop = () =>
    sheet.crops.total && [
      h("p.hint", null, t("score.compare")),
      h("img.crop", { src: sheet.crops.total.src, alt: t("score.total_crop") }),
    ];

  /** What the rest of its round says of this sheet. */
  function inItsRound() {
    const row = table.rowOf(entry);
    asksName ||= Boolean(row?.lacks_a_name);
    const asides = [...(table.places?.copies ?? []), ...(table.places?.passed_over ?? [])];
    return [
      row?.conflicts.map((text) => note("doubt", text)),
      asides.map(
        ({ entries, text }) => table.entries(entries).includes(entry) && note("info", text),
      ),
      asksName && nameCard(),
    ];
  }

  /** What an illegal move does to the score. */
  function verdict() {
    const now = sheet.judged();
    const words = { forgiven: "score.counts_without", illegal: "score.counts_as_0" };
    if (!now || entry.doubts.length || isEarly()) return null;
    const { standing } = now;
    return (
      (standing === "forgiven" || standing === "illegal") && h("p.hint", null, t(words[standing]))
    );
  }

  function about() {
    const getPdf = () =>
      downloadWith(pdf, async () => ({ values: { entry: asMarked(entry), paper: usualPaper() } }));
    const getLog = () => downloadWith(log, async () => ({ values: asMarked(entry) }));
    return [
      asksName ? sheet.crops.total && h("div.card.stack", null, totalCrop()) : nameCard(),
      roundMenu(entry, table),
      entry.notes.map((texts) => note("info", inOurLanguage(texts))),
      entryWith(entry.id)
        ? h(
            "div.row",
            null,
            button(t("score.as_pdf"), getPdf, {
              kind: "plain",
              icon: "download",
              disabled: pdf.busy,
            }),
            button(t("score.as_log"), getLog, { kind: "plain", icon: "download" }),
            button(t("score.remove"), discard, { kind: "plain", icon: "bin" }),
          )
        : [h("p.hint", null, t("score.or_picture")), pictureButtons()],
      failureNote(pdf.failure ?? log.failure),
    ];
  }

  const title = () => entry.player.trim() || (entry.label ? labelOf(entry) : opened.title);
  const view = () =>
    h(
      "div.stack.sheet",
      null,
      heading(title(), { back: "#/score", beside: total() }),
      inItsRound(),
      h(
        "div.split",
        null,
        h(
          "div.stack.stays",
          null,
          stepTabs(sheet),
          failureNote(judged.failure, () => judged.again()),
          sheet.step < last ? fieldStep(sheet) : hammerStep(sheet),
        ),
        h("div.stack", null, actionBar(action()), faultsAndFences(sheet), verdict(), about()),
      ),
    );

  takeDropped(signal, add);
  classNames(); // for the name's box to suggest
  // Other pictures may still be coming in, and one may be a copy of this.
  if (wasRead) changes.addEventListener("change", () => table.refresh(), { signal });
  const [first] = await Promise.all([judged.ask(asMarked(entry)), wasRead && table.refresh()]);
  const [fault] = first?.value.faults ?? [];
  if (fault && Number.isNaN(asked) && !entry.doubts.length) sheet.step = fault.field ?? last;
  return { title, view, inner: true };
}

/** @param {SheetEntry} entry */
async function cropsOf(entry) {
  /** @type {import("./steps.js").Sheet["crops"]} */
  const crops = {};
  for (const [name, { file, box }] of Object.entries(entry.crops)) {
    const picture = await keptFiles.get(fileKey(entry, file));
    if (picture) crops[name] = { picture, src: addressOf(picture), box };
  }
  return crops;
}
