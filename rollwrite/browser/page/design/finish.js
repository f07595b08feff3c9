/** A design as it will print, its files, and the ways to play it and to share it. */

import { h } from "../shell/dom.js";
import { Making, madeByPython } from "../shell/making.js";
import { address } from "../shell/places.js";
import { previewView } from "../shell/preview.js";
import { Answer } from "../shell/python.js";
import { followPaper, usualPaper } from "../shell/settings.js";
import {
  actionBar,
  button,
  failureNote,
  folded,
  heading,
  note,
  way,
  working,
} from "../shell/widgets.js";
import { has, t } from "../shell/words.js";
import { home } from "../transport.js";
import { fileAsker } from "./art.js";
import { copyLink, keep, rememberDesign } from "./designs.js";
import { Draft } from "./draft.js";
import { controls, holdingLinks } from "./settings.js";

/**
 * @param {import("../shell/places.js").Place} place
 * @param {string} id
 * @param {Py.designing.Design} design
 * @returns {import("../shell/places.js").Screen}
 */
export function openFinish({ signal, query }, id, design) {
  const draft = new Draft(design, changed);
  const preview = new Answer("design.preview", signal);
  const file = new Making(
    signal,
    () => [order(), draft.isWhole],
    () => draft.settle().then(() => draft.isWhole),
  );
  const ranking = new Answer("design.balance", signal);
  const table = new Answer("design.ranks", signal);
  const isBoard = !design.picture;
  const where = { ...Object.fromEntries(query), id, unranked: null };
  const order = () => ({ sheet: draft.design.sheet, paper: usualPaper(), link: home.link });
  const show = (page = 0) => preview.ask({ ...order(), what: "pdf", page });

  const asker = fileAsker(signal, () => draft.design.files, showAll);

  function changed() {
    keep(id, draft.design);
    follow();
  }

  function follow() {
    if (signal.aborted) return;
    rememberDesign(signal, "done", id, draft.design.sheet, where);
    file.follow();
    showAll();
  }

  /** One after the other, so that the ranks are fitted once. */
  async function showAll() {
    if (await asker.check()) await show();
    if (!isBoard && !signal.aborted) await table.ask({ sheet: draft.design.sheet });
  }

  async function setRanks() {
    await draft.settle();
    const ranked = await ranking.ask({ sheet: draft.design.sheet });
    if (ranked) await draft.replace(ranked.value);
  }

  /** @param {Py.designing.Order["what"]} what */
  const get = (what) =>
    draft.whenWhole(() =>
      file.get((watch) => madeByPython("design.file", { ...order(), what }, watch)),
    );

  function action() {
    if (asker.isWaiting()) return asker.view();
    if (file.busy) return file.view(t("design.making"));
    if (ranking.busy) {
      const stop = () => ranking.stop();
      return working({ label: t("design.ranking"), progress: ranking.progress, stop });
    }
    return button(t("print.get"), () => get("pdf"), { kind: "primary", icon: "download" });
  }

  /** @param {Py.designing.Ranks} found */
  function ranks({ table, written }) {
    return folded(
      t("design.ranks"),
      { summary: t(written ? "design.ranks_old" : "design.ranks_about") },
      h(
        "ul.ranks",
        null,
        table.map(([lowest, name]) =>
          h("li", null, name, h("span.written", null, t("design.rank_from", { lowest }))),
        ),
      ),
      written &&
        h("div", null, button(t("design.set_ranks"), setRanks, { kind: "plain", icon: "again" })),
    );
  }

  function ways() {
    const { sheet, files } = draft.design;
    /** @param {string} key */
    const about = (key) => (files.length && has(`design.art_way_${key}`) ? "art" : "about");
    /**
     * @param {string} picture
     * @param {string} key
     * @param {string | (() => unknown)} action
     */
    const line = (picture, key, action) =>
      way(picture, t(`design.way_${key}`), t(`design.${about(key)}_way_${key}`), action);
    return [
      h(
        "div.card.lines",
        null,
        controls(draft, "title"),
        line("play", "play", address(["play", "new", sheet])),
        line("print", "print", address(["print", sheet])),
      ),
      folded(
        t("design.group_art"),
        { summary: t("design.about_art") },
        controls(draft, "art"),
        controls(draft, "notes"),
        controls(draft, "areas"),
      ),
      h(
        "div.card.lines",
        null,
        isBoard && [
          line("download", "drill", () => get("drill")),
          line("download", "dxf", () => get("dxf")),
        ],
        line("download", "spec", () => get("spec")),
        line("link", "link", () => draft.whenWhole(() => copyLink(draft.design.sheet))),
      ),
      table.value && ranks(table.value),
    ];
  }

  function view() {
    const { title, sheet } = draft.design;
    const notes = new Set([...(preview.reply?.notes ?? []), ...file.notes]);
    return h(
      "div.stack.finish",
      {
        ...holdingLinks(draft),
        "aria-busy":
          asker.isChecking() || ranking.busy || preview.busy || table.busy || draft.waiting > 0,
      },
      heading(title, { back: address(["design", "edit", sheet], where) }),
      h(
        "div.split",
        null,
        h(
          "div.stack.stays",
          null,
          previewView({
            title,
            preview: preview.value,
            stale: preview.busy || ranking.busy || Boolean(preview.failure),
            turnTo: show,
          }),
        ),
        h(
          "div.stack",
          null,
          actionBar(action()),
          failureNote(file.failure ?? ranking.failure),
          !file.failure && !asker.isWaiting() && failureNote(preview.failure, show),
          draft.failed === "sheet" && failureNote(draft.failure),
          [...notes].map((text) => note("info", text)),
          // Nothing leaves this screen with ranks that are about to change.
          !ranking.busy && ways(),
        ),
      ),
    );
  }

  followPaper(signal, follow);
  follow();
  return { title: () => draft.design.title, view, inner: true };
}
