/** The ways to add a sheet, and how the reading of pictures is going. */

import { h } from "../shell/dom.js";
import { address, go } from "../shell/places.js";
import { button, failureNote, fileButton, note, way, working } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { reading, readWaiting, stopReading, take } from "./reading.js";
import { addressOfEntry, allEntries, entryWith, isWaiting } from "./work.js";

const MOST_NAMED = 4;

/**
 * Take files in. A single sheet or log opens once it is read, if the user is still here.
 * @param {File[]} files
 * @param {AbortSignal} leaving
 */
export async function add(files, leaving) {
  const before = allEntries().length;
  const [id] = await take(files);
  const entry = entryWith(id);
  if (leaving.aborted || allEntries().length !== before + 1) return;
  if (entry && entry.kind !== "picture") go(addressOfEntry(entry));
}

/**
 * @param {(files: File[]) => unknown} add
 * @param {string} [kind]
 */
export function pictureButtons(add, kind, short = false) {
  const hasCamera = matchMedia("(pointer: coarse)").matches;
  return [
    hasCamera &&
      fileButton(t("score.take_picture"), add, {
        kind,
        icon: "camera",
        accept: "image/jpeg,image/png",
        capture: "environment",
      }),
    fileButton(t(short && hasCamera ? "score.choose_short" : "score.choose_files"), add, {
      kind: hasCamera ? undefined : kind,
      icon: "picture",
      multiple: true,
    }),
    kind && !hasCamera && h("p.hint", null, t("score.or_drop")),
  ];
}

export function otherWays() {
  /**
   * @param {string} screen
   * @param {string} picture
   */
  const to = (screen, picture) =>
    way(picture, t(`score.way_${screen}`), t(`score.about_${screen}`), address(["score", screen]));
  return h("div.card.lines", null, to("new", "tap"), to("log", "log"));
}

/** @param {string[]} names */
export function someOf(names) {
  return (names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"] : names).join(", ");
}

export function readingView() {
  const waiting = allEntries().filter(isWaiting).length;
  const { opening, done, active, failure, passedOver } = reading;
  const total = done + waiting + opening;
  const label =
    total > 1
      ? t("score.reading_many", { done: Math.min(done + 1, total), total })
      : t("score.reading_one");
  if (opening || active.size) {
    const progress = total > 1 ? { done, total } : null;
    return h(
      "div.card",
      null,
      working({ label, progress, stop: opening ? undefined : stopReading }),
    );
  }
  return [
    failureNote(failure),
    passedOver.length > 0 && note("info", t("score.no_games", { names: someOf(passedOver) })),
    waiting > 0 &&
      note(
        "warning",
        h("p", null, t("score.not_read", { n: waiting })),
        button(t("score.carry_on"), readWaiting),
      ),
  ];
}
