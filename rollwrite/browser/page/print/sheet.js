/** One sheet or board: its preview, its choices, and the PDF. */

import { fileAsker } from "../design/art.js";
import { copyAddress } from "../shell/art.js";
import { classList, classListEditor, classSummary } from "../shell/class-list.js";
import { h } from "../shell/dom.js";
import { Failure } from "../shell/failure.js";
import { download, downloadReply } from "../shell/files.js";
import { remember } from "../shell/places.js";
import { previewView } from "../shell/preview.js";
import { Answer, ask } from "../shell/python.js";
import { readyFile, thumbnailOf } from "../shell/ready.js";
import { gallery, settings, usualPaper } from "../shell/settings.js";
import {
  actionBar,
  button,
  failureNote,
  folded,
  heading,
  iconButton,
  note,
  working,
} from "../shell/widgets.js";
import { t } from "../shell/words.js";
import { home } from "../transport.js";
import { bookletControls } from "./booklet.js";
import { addressFor, choicesIn, readyName } from "./choices.js";
import { mainControls, paperControls } from "./controls.js";

const AFTER_TYPING = 400;

/**
 * @param {import("../shell/places.js").Place} place
 * @param {Py.gallery.Gallery} all
 * @returns {Promise<import("../shell/places.js").Screen>}
 */
export async function openSheet({ path: [sheet], query, signal }, all) {
  const template = all.sheets.find((card) => card.sheet === sheet);
  const cards = [...all.sheets];
  /** @param {string} sheet */
  const cardOf = async (sheet) => {
    const known = cards.find((card) => card.sheet === sheet);
    const card = known ?? (await ask("print.card", { sheet }, { signal })).value;
    if (!known) cards.push(card);
    return card;
  };
  const card = await cardOf(sheet);
  const game = all.games.find(({ name }) => name === card.game) ?? all.games[0];
  const preview = new Answer("print.preview", signal);
  const pdf = new Answer("print.file", signal);
  const list = classListEditor(signal, () => changed(true));
  const names = () => (game.has_fields ? classList.value.names : []);
  /** @type {import("./controls.js").Form} */
  const form = { game, choices: choicesIn(query, game), files: {}, named: false, changed };
  const ready = () => (template && !names().length ? readyName(sheet, form.choices) : null);
  const count = () => names().length || Number(form.choices.options.copies ?? 1);
  const more = () => (form.choices.puzzles ? [] : form.choices.more);
  const chosen = () => cards.filter((card) => [sheet, ...more()].includes(card.sheet));
  const asker = fileAsker(signal, () => chosen().flatMap(({ files }) => files), refresh);
  let typing = 0;
  let unlinked = false;
  let lastReady = ready();

  /** @returns {Py.printing.Order} */
  function order() {
    const { options, lang, round, puzzles } = form.choices;
    return {
      sheet,
      more: more(),
      options: { paper: usualPaper(), ...options, ...(names().length ? { copies: 1 } : {}) },
      lang: lang || null,
      names: names(),
      round: round.trim() || null,
      puzzles,
      link: home.link,
    };
  }

  async function refresh(page = 0) {
    if (ready()) {
      lastReady = ready();
      preview.reply = null;
    }
    // The preview says what is wrong with a sheet that has no card.
    for (const other of more()) await cardOf(other).catch(() => null);
    if ((await asker.check()) && !ready()) preview.ask({ ...order(), page }, form.files);
  }

  function changed(isTyping = false) {
    const { paper } = form.choices.options;
    if (paper === "a4" || paper === "letter") {
      settings.value.paper = paper;
      settings.save();
    }
    if (!signal.aborted) remember(addressFor(sheet, form.choices));
    pdf.reply = pdf.failure = null;
    clearTimeout(typing);
    if (isTyping) typing = setTimeout(() => signal.aborted || refresh(), AFTER_TYPING);
    else refresh();
  }

  async function getPdf() {
    await list.settled();
    const name = ready();
    const lacksLink = game.has_fields && !home.readyLinksBack;
    if (!name || (lacksLink && (await home.pythonIsHere()))) {
      unlinked = false;
      return downloadReply(await pdf.ask(order(), form.files));
    }
    try {
      pdf.failure = null;
      const { stems } = await gallery(form.choices.lang || undefined);
      download(await readyFile(`${name}.pdf`), `${stems[sheet]}.pdf`);
      unlinked = lacksLink;
    } catch (error) {
      pdf.failure = Failure.from(error);
    }
  }

  function action() {
    if (asker.isWaiting()) return asker.view();
    if (pdf.busy) {
      return working({ label: t("print.making"), progress: pdf.progress, stop: () => pdf.stop() });
    }
    // Here it is in view, however far down the choice that caused it is.
    const refusal = !ready() && preview.failure?.kind === "refused" ? preview.failure : null;
    if (refusal || pdf.failure) return failureNote(refusal ?? pdf.failure, getPdf);
    const label =
      game.has_fields && !more().length ? t("print.get_many", { n: count() }) : t("print.get");
    return button(label, getPdf, { kind: "primary", icon: "download" });
  }

  function view() {
    form.named = names().length > 0;
    const live = ready() ? null : preview;
    const notes = new Set([...(live?.reply?.notes ?? []), ...(pdf.reply?.notes ?? [])]);
    const standIn = lastReady ? `ready/${lastReady}.svg` : template && thumbnailOf(sheet);
    const share = () => copyAddress(addressFor(sheet, form.choices));
    return h(
      "div.stack",
      null,
      heading(card.title, {
        back: "#/print",
        under: card.description,
        beside: iconButton("link", t("shell.copy_link"), share),
      }),
      h(
        "div.split",
        null,
        h(
          "div.stack.stays",
          null,
          previewView({
            title: card.title,
            preview: live?.value ?? null,
            standIn,
            stale: Boolean(live?.busy || live?.failure || asker.isChecking() || asker.isWaiting()),
            turnTo: refresh,
          }),
          form.choices.puzzles &&
            form.choices.puzzles.difficulty !== "rising" &&
            count() > Number(form.choices.options.per_page ?? 1) &&
            h("p.hint", null, t("print.sample")),
        ),
        h(
          "div.stack",
          null,
          actionBar(action()),
          live?.failure?.kind !== "refused" && failureNote(live?.failure ?? null, refresh),
          !live?.failure && [...notes].map((text) => note("info", text)),
          unlinked && note("info", t("site.not_linked")),
          mainControls(form),
          game.has_fields &&
            folded(
              t("print.class_list"),
              { summary: classSummary() || t("print.class_list_about") },
              list.view(),
            ),
          bookletControls(form, cards),
          paperControls(form),
        ),
      ),
    );
  }

  refresh();
  return { title: () => card.title, view, inner: true };
}
