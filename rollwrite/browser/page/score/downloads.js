/** A table of places or a league, for the wall or a spreadsheet. */

import { h } from "../shell/dom.js";
import { downloadReply } from "../shell/files.js";
import { Answer } from "../shell/python.js";
import { usualPaper } from "../shell/settings.js";
import { button, failureNote, working } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { asRound, work } from "./work.js";

/** @param {import("./work.js").Round[]} rounds */
export async function seasonOf(rounds) {
  /** @type {Record<string, Blob>} */
  const files = {};
  const { lenient, by, dropped } = work.value;
  const given = await Promise.all(rounds.map((round) => asRound(round, files)));
  const best = dropped ? Math.max(1, rounds.length - dropped) : null;
  return { season: { rounds: given.map(({ round }) => round), lenient, by, best }, files };
}

/**
 * @param {AbortSignal} leaving
 * @param {() => import("./work.js").Round[]} rounds
 * @param {boolean} isLeague
 */
export function tableDownloads(leaving, rounds, isLeague) {
  const file = new Answer("class.file", leaving);
  /** @param {"pdf" | "xlsx" | "csv"} format */
  const get = async (format) => {
    const { season, files } = await seasonOf(rounds());
    const asked = { season, is_league: isLeague, format, paper: usualPaper() };
    downloadReply(await file.ask(asked, files));
  };
  /** @param {"pdf" | "xlsx" | "csv"} format */
  const offer = (format) =>
    button(t(`score.as_${format}`), () => get(format), { disabled: file.busy });
  return () =>
    h(
      "section.card.stack",
      null,
      h("h2.label", null, t("score.download_table")),
      h("div.row.even", null, offer("pdf"), offer("xlsx"), offer("csv")),
      file.busy && working({ label: t("shell.opening"), stop: () => file.stop() }),
      failureNote(file.failure),
    );
}
