/** The league: every round together. */

import { h } from "../shell/dom.js";
import { Answer } from "../shell/python.js";
import { choice, failureNote, heading, note, stepper, working } from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { seasonOf, tableDownloads } from "./downloads.js";
import { allEntries, changes, work } from "./work.js";

/**
 * @param {import("../shell/places.js").Place} place
 * @returns {import("../shell/places.js").Screen}
 */
export function openLeague({ signal }) {
  const league = new Answer("class.standings", signal);
  const played = () =>
    work.value.rounds.filter(({ entries }) => entries.some(({ kind }) => kind !== "picture"));
  const downloads = tableDownloads(signal, played, true);

  async function refresh() {
    const { season, files } = await seasonOf(played());
    if (season.rounds.length) await league.ask(season, files);
  }

  /** @param {Partial<typeof work.value>} change */
  function set(change) {
    Object.assign(work.value, change);
    work.save();
    return refresh();
  }

  function controls() {
    const most = played().length - 1;
    /** @type {["scores" | "places", string][]} */
    const ways = [
      ["scores", t("score.by_scores")],
      ["places", t("score.by_places")],
    ];
    return h(
      "div.card.lines",
      null,
      choice(t("score.by"), ways, work.value.by, (by) => set({ by })),
      most > 0 &&
        stepper(
          t("score.dropped"),
          Math.min(most, work.value.dropped),
          (dropped) => set({ dropped }),
          {
            least: 0,
            most,
            hint: t("score.dropped_hint"),
          },
        ),
    );
  }

  function view() {
    const unsettled = allEntries().filter(
      (entry) => entry.kind === "picture" || (entry.kind === "marks" && entry.doubts.length),
    ).length;
    return h(
      "div.stack",
      null,
      heading(t("score.league"), { back: "#/score" }),
      h(
        "div.split",
        null,
        h(
          "div.stack",
          null,
          !played().length && note("info", t("score.empty_league")),
          unsettled > 0 && note("doubt", t("score.league_unsure", { n: unsettled })),
          failureNote(league.failure, refresh),
          league.busy &&
            !league.value &&
            working({ label: t("shell.opening"), stop: () => league.stop() }),
          league.value && standings(league.value),
          league.reply?.notes.map((text) => note("info", text)),
        ),
        played().length > 0 && h("div.stack", null, controls(), downloads()),
      ),
    );
  }

  changes.addEventListener("change", refresh, { signal });
  refresh();
  return { title: () => t("score.league"), view, inner: true };
}

/**
 * The total comes straight after the name, where a phone shows it without scrolling.
 * @param {Py.classes.Standings} table
 */
function standings({ headings, rows, keys }) {
  /** @param {string[]} cells */
  const ordered = ([place, player, ...rest]) => [
    place,
    player,
    ...rest.slice(-1),
    ...rest.slice(0, -1),
  ];
  /** @param {string[]} cells */
  const row = (cells) =>
    h(
      "tr",
      null,
      ordered(cells).map((cell, at) =>
        at === 1 ? h("th", { scope: "row" }, cell) : h("td", null, cell),
      ),
    );
  return [
    h(
      "div.card.league",
      { role: "region", "aria-label": t("score.league_table"), tabindex: 0 },
      h(
        "table",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            ordered(headings).map((cell) => h("th", { scope: "col" }, cell)),
          ),
        ),
        h("tbody", null, rows.map(row)),
      ),
    ),
    keys.map((key) => h("p.hint", null, key)),
  ];
}
