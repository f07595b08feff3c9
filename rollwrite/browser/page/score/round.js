/** A round: its sheets, best first, and what still needs a look. */

import { classList, classListEditor, classSummary } from "../shell/class-list.js";
import { h, redraw } from "../shell/dom.js";
import { addressOf, takeDropped } from "../shell/files.js";
import { icon } from "../shell/icons.js";
import { address } from "../shell/places.js";
import { Answer } from "../shell/python.js";
import { thumbnailOf } from "../shell/ready.js";
import { keptFiles } from "../shell/store.js";
import {
  button,
  failureNote,
  folded,
  heading,
  note,
  textBox,
  toggle,
  working,
} from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { add, otherWays, pictureButtons, readingView } from "./adding.js";
import { tableDownloads } from "./downloads.js";
import {
  addRound,
  asRound,
  changes,
  currentRound,
  fileKey,
  inOurLanguage,
  labelOf,
  remove,
  removeRound,
  roundName,
  work,
} from "./work.js";

/** @typedef {import("./work.js").Entry} Entry */

const FAN = ["broken-posts", "raging-bulls", "muddy-meadows"];

/**
 * @param {import("../shell/places.js").Place} place
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openRound({ signal }) {
  const table = new Answer("class.table", signal);
  const downloads = tableDownloads(signal, () => [currentRound()], false);
  const list = classListEditor(signal, refresh);
  const addFiles = (/** @type {File[]} */ files) => add(files, signal);
  const drop = takeDropped(signal, addFiles);
  /** The last answer, with the entries that its numbers count. */
  let shown = {
    places: /** @type {Py.classes.Places | null} */ (null),
    held: /** @type {Entry[]} */ ([]),
  };
  let [asking, again] = [false, false];

  async function refresh() {
    again = asking;
    if (asking) return;
    asking = true;
    /** @type {Record<string, Blob>} */
    const files = {};
    const { round, held } = await asRound(currentRound(), files);
    const asked = { round, lenient: work.value.lenient, names: classList.value.names };
    const reply = held.length && !signal.aborted ? await table.ask(asked, files) : null;
    shown = { places: reply?.value ?? null, held };
    asking = false;
    redraw();
    if (again) await refresh();
  }

  /** @param {() => void} change */
  const then = (change) => {
    change();
    work.save();
    return refresh();
  };

  /**
   * @param {Entry} entry
   * @param {string} why
   */
  function refused(entry, why) {
    return note(
      "fault",
      h(
        "p",
        null,
        entry.kind === "picture" && thumbnail(entry),
        h("b", null, labelOf(entry)),
        h("br"),
        why,
      ),
      h(
        "div.row",
        null,
        entry.kind === "picture" &&
          entry.needsSheet &&
          h("a.button", { href: address(["score", "which", entry.id]) }, t("score.it_is")),
        entry.kind === "log" &&
          h("a.button", { href: address(["score", "log", entry.id]) }, t("score.open")),
        button(t("score.remove"), () => then(() => remove(entry))),
      ),
    );
  }

  function results() {
    const { entries } = currentRound();
    const { places, held } = shown;
    const rows = places?.rows.filter((row) => entries.includes(held[row.entry])) ?? [];
    const unsure = entries.filter((entry) => entry.kind === "marks" && entry.doubts.length);
    return [
      unsure.length > 0 &&
        note(
          "doubt",
          h("p", null, t("score.unsure", { n: unsure.length })),
          h("a.button", { href: address(["score", "sheet", unsure[0].id]) }, t("score.look")),
        ),
      entries.map(
        (one) => one.kind === "picture" && one.refusal && refused(one, inOurLanguage(one.refusal)),
      ),
      places?.refusals.map(([at, why]) => entries.includes(held[at]) && refused(held[at], why)),
      failureNote(table.failure, refresh),
      !places && table.busy && working({ label: t("shell.opening") }),
      rows.length > 0 &&
        h(
          "ol.card.lines.places",
          null,
          rows.map((row) => placeRow(row, held[row.entry])),
        ),
      places?.roll_call.map((text) => note("info", text)),
    ];
  }

  function rounds() {
    const chip = (/** @type {import("./work.js").Round} */ round) =>
      h(
        "button.chip",
        {
          key: round.id,
          type: "button",
          "aria-pressed": round === currentRound(),
          onclick: () => then(() => Object.assign(work.value, { current: round.id })),
        },
        roundName(round),
      );
    return h(
      "div.row",
      { role: "group", "aria-label": t("score.rounds") },
      h("a.chip", { href: "#/score/league" }, icon("cup"), t("score.league")),
      work.value.rounds.map(chip),
    );
  }

  function settings() {
    const round = currentRound();
    const rename = (/** @type {string} */ name) => then(() => Object.assign(round, { name }));
    const forgive = (/** @type {boolean} */ lenient) =>
      then(() => Object.assign(work.value, { lenient }));
    return [
      folded(
        t("print.class_list"),
        { summary: classSummary() || t("score.class_list_about") },
        list.view(),
      ),
      folded(
        t("score.this_round"),
        { summary: t("score.this_round_about") },
        textBox(t("score.round_name"), round.name, rename, {
          placeholder: roundName(round),
          maxlength: 60,
        }),
        toggle(t("score.lenient"), work.value.lenient, forgive, t("score.lenient_hint")),
        h(
          "div",
          null,
          button(t("score.remove_round"), () => then(() => removeRound(round)), { icon: "bin" }),
        ),
      ),
    ];
  }

  function view() {
    const round = currentRound();
    const several = work.value.rounds.length > 1;
    const over = { class: { over: drop.over } };
    if (!round.entries.length && !several) {
      return h(
        "div.narrow.stack",
        null,
        heading(t("score.title"), { under: t("score.about") }),
        readingView(),
        h(
          "div.drop.stack",
          over,
          h(
            "div.fan",
            null,
            FAN.map((name) => h("img.paper", { src: thumbnailOf(name), alt: "" })),
          ),
          pictureButtons(addFiles, "primary"),
          h("p.hint", null, t("score.picture_hint")),
        ),
        otherWays(),
      );
    }
    return h(
      "div.stack",
      null,
      heading(several || round.name.trim() ? roundName(round) : t("score.results")),
      several && rounds(),
      h(
        "div.split.round",
        null,
        h("div.drop.stack", over, pictureButtons(addFiles, "primary", true)),
        h(
          "div.stack",
          null,
          readingView(),
          !round.entries.length && note("info", t("score.empty_round")),
          results(),
        ),
        h(
          "div.stack",
          null,
          Boolean(shown.places?.rows.length) && downloads(),
          otherWays(),
          settings(),
          round.entries.length > 0 &&
            button(t("score.next_round"), () => then(addRound), { icon: "plus" }),
        ),
      ),
    );
  }

  changes.addEventListener("change", refresh, { signal });
  // A quick answer is waited for, so that Back finds the list as long as it was.
  await Promise.race([refresh(), new Promise((resolve) => setTimeout(resolve, 150))]);
  return { title: () => t("shell.part_score"), view };
}

/**
 * @param {Py.classes.Row} row
 * @param {Entry} entry
 */
function placeRow(row, entry) {
  const doubts = entry.kind === "marks" ? entry.doubts.length : 0;
  const href = address(["score", entry.kind === "log" ? "log" : "sheet", entry.id], {
    game: row.game || null,
  });
  const wrong = !["legal", "unfinished"].includes(row.standing);
  return h(
    "li",
    { key: `${entry.id}/${row.game}` },
    h(
      "a.way",
      { href },
      h("span.place", { class: { first: row.place === "1" } }, row.place || "–"),
      h(
        "span.label",
        null,
        h("span.player", null, row.player),
        h(
          "span.hint",
          null,
          doubts > 0 && h("span.tag.doubt", null, t("score.doubts", { n: doubts })),
          row.standing !== "legal" && h("span.tag", { class: { fault: wrong } }, row.verdict),
          !wrong && row.rank,
        ),
      ),
      h("span.points.written", null, row.score, doubts > 0 && "?"),
      icon("next"),
    ),
  );
}

/** @type {Map<string, Blob | null>} */
const thumbnails = new Map();

/**
 * A file's name does not say whose sheet must be taken again.
 * @param {Entry} entry
 */
function thumbnail(entry) {
  const { id } = entry;
  if (!thumbnails.has(id)) {
    thumbnails.set(id, null);
    keptFiles.get(fileKey(entry)).then((file) => {
      thumbnails.set(id, file?.type.startsWith("image/") ? file : null);
      redraw();
    });
  }
  const file = thumbnails.get(id);
  const onerror = () => thumbnails.set(id, null);
  return file && h("img.refused", { src: addressOf(file), alt: "", decoding: "async", onerror });
}
