/** A log, pasted or opened: it is checked as it is typed. */

import { h } from "../shell/dom.js";
import { takeDropped } from "../shell/files.js";
import { address, go, remember } from "../shell/places.js";
import { previewView } from "../shell/preview.js";
import { Answer } from "../shell/python.js";
import { usualPaper } from "../shell/settings.js";
import { newId } from "../shell/store.js";
import { announce } from "../shell/toast.js";
import {
  actionBar,
  button,
  failureNote,
  heading,
  iconButton,
  menu,
  note,
  textBox,
  upTo,
} from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { add } from "./adding.js";
import { askWith, downloadWith } from "./asking.js";
import { RoundTable, roundMenu } from "./rounds.js";
import { asLog, entryWith, keep, remove, replace, roundOf } from "./work.js";

const AFTER_TYPING = 250;

/**
 * @param {import("../shell/places.js").Place} place
 * @param {import("./work.js").LogEntry | null} existing
 * @returns {import("../shell/places.js").Screen}
 */
export function openLog({ signal, query }, existing) {
  /** @type {import("./work.js").LogEntry} */
  const entry = existing ?? { kind: "log", id: newId(), label: "", text: "" };
  const checked = new Answer("score.check", signal);
  const drawing = new Answer("score.drawing", signal);
  const pdf = new Answer("score.drawn_file", signal);
  const table = new RoundTable(signal, () => roundOf(entry));
  const isEmpty = () => entry.text?.trim() === "";
  let chosen = Number(query.get("game")) || 0;
  let typing = 0;

  function keepAddress() {
    const own = address(["score", "log", entry.id], { game: chosen || null });
    remember(signal, entryWith(entry.id) ? own : address(["score", "log"]));
  }

  async function played(page = 0) {
    /** @type {Record<string, Blob>} */
    const files = {};
    const values = { entry: await asLog(entry, files), paper: usualPaper(), game: chosen, page };
    return { values, files };
  }

  async function draw(page = 0) {
    if (checked.value?.[chosen]?.can_be_drawn) await askWith(drawing, () => played(page));
  }

  async function check() {
    if (isEmpty() || signal.aborted) return;
    const question = () => played().then(({ values, files }) => ({ values: values.entry, files }));
    const games = (await askWith(checked, question))?.value;
    if (!games || signal.aborted) return;
    if (!games[chosen]) chosen = 0;
    keepAddress();
    announce(games[chosen].verdict);
    await draw();
  }

  /** @param {string} text */
  function type(text) {
    entry.text = text;
    entry.unsorted = !entry.placed;
    if (isEmpty()) {
      replace(entry, []);
      checked.reply = drawing.reply = null;
    } else keep(entry);
    keepAddress();
    clearTimeout(typing);
    typing = setTimeout(check, AFTER_TYPING);
  }

  const getPdf = () => downloadWith(pdf, played);

  /** @param {number} number */
  function goToLine(number) {
    const box = document.querySelector("textarea");
    if (!box) return;
    const lines = box.value.split("\n");
    const start = lines.slice(0, number - 1).join("\n").length + Number(number > 1);
    box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    box.focus();
    box.scrollTop = (box.scrollHeight * (number - 3)) / lines.length;
  }

  /** @param {Py.scoring.ShownProblem} slip */
  const problem = ({ line, message, text: [before, fault, after] }) =>
    note(
      "fault",
      h("p", null, message),
      h(
        "button.quoted",
        { type: "button", onclick: () => goToLine(line) },
        h("b", null, t("score.line", { line: String(line) })),
        h("span", null, before, h("mark", null, fault), after),
      ),
    );

  /** @param {Py.scoring.ShownResult[]} games */
  function report(games) {
    const game = games[chosen] ?? games[0];
    /** @type {[string, string][]} */
    const named = games.map((one, at) => [String(at), `${at + 1}. ${one.heading}: ${one.verdict}`]);
    /** @param {string} at */
    const choose = (at) => {
      chosen = Number(at);
      keepAddress();
      return draw();
    };
    return [
      games.length > 1 &&
        h(
          "div.card.lines",
          null,
          menu(t("score.games", { n: games.length }), named, String(chosen), choose),
        ),
      h(
        "section.card.stack",
        null,
        h("h2", null, game.heading),
        note(
          game.reasons_to_look.length ? "doubt" : game.problems.length ? "warning" : "good",
          h("b", null, game.verdict),
          game.reasons_to_look.map((text) => h("p", null, text)),
          game.reasons_to_look.length > 0 && h("p", null, t("score.settle_log")),
        ),
        game.problems.map(problem),
        game.summary.length > 0 && summary(game.summary),
        game.remarks.map((text) => h("p", null, text)),
        [...game.notes, ...(checked.reply?.notes ?? [])].map((text) => h("p.hint", null, text)),
      ),
      game.can_be_drawn && [
        failureNote(pdf.failure ?? drawing.failure),
        drawing.value &&
          !drawing.failure &&
          previewView({
            title: game.heading,
            preview: drawing.value,
            stale: drawing.busy,
            turnTo: draw,
          }),
        button(t("score.as_played"), getPdf, { icon: "download", disabled: pdf.busy }),
      ],
    ];
  }

  function discard() {
    remove(entry);
    go("#/score", { replace: true });
  }

  const title = () => entry.label || t("score.way_log");
  const view = () =>
    h(
      "div.stack",
      null,
      heading(title(), {
        back: "#/score",
        beside: entryWith(entry.id) && iconButton("bin", t("score.remove"), discard),
      }),
      h(
        "div.split.even",
        null,
        h(
          "div.stack.stays",
          null,
          entry.text === null
            ? note("info", t("score.not_editable"))
            : textBox(t("score.log_box"), entry.text, type, {
                rows: 9,
                hint: t("score.log_hint"),
                placeholder: t("score.log_example"),
                autocapitalize: "off",
              }),
          actionBar(h("a.button.primary", upTo("#/score"), t("score.done"))),
        ),
        h(
          "div.stack",
          null,
          isEmpty() && h("div.waiting", null, note("info", t("score.log_waiting"))),
          !isEmpty() &&
            (failureNote(checked.failure, check) ?? (checked.value && report(checked.value))),
          roundMenu(entry, table),
        ),
      ),
    );

  takeDropped(signal, add);
  check();
  return { title, view, inner: true };
}

/** @param {string[][]} rows */
function summary(rows) {
  /** @param {string[]} cells */
  const row = ([first, ...rest]) =>
    h(
      "tr",
      null,
      first ? h("th", { scope: "row" }, first) : h("td"),
      rest.map((cell) => h("td", { class: { written: /^\d+$/.test(cell) } }, cell)),
    );
  return h("table.summary", null, h("tbody", null, rows.map(row)));
}
