/** The list of all the player's analyses, to open or to delete one. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { hrefOf } from "../core/addresses.js";
import { button, confirm, iconButton } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { variantName } from "../core/words.js";

/** @import { NotesSummaryView } from "../api/schema.js" */

/**
 * @param {import("../core/router.js").Visit} visit
 * @param {import("./notes.js").Notes} open the analysis on screen
 */
export async function showNotesList({ catalogue, signal }, open) {
  const list = h("ul", { class: "stack" });
  const dialog = h("dialog", { class: "card saved-notes", "aria-label": t("study.notes") });

  /** @param {string} key */
  async function remove(key) {
    const question = { title: t("study.notes.deleteAsk"), yes: t("study.delete"), danger: true };
    if (!(await confirm(question))) return;
    await backend.deleteNotes(key);
    await (key === open.key ? refresh() : draw());
  }

  /** @param {NotesSummaryView} listed */
  function row({ key, game, updated, variant: name, position, plies }) {
    const variant = catalogue.variants.find((one) => one.name === name);
    if (!variant) return null;
    const kind = t(game ? "study.notes.game" : "study.notes.line");
    const facts = [kind, t("study.notes.moves", { count: Math.ceil(plies / 2) })].join(" · ");
    const words = [h("b", {}, variantName(variant)), facts, dateTime(updated)];
    const link = h(
      "a",
      { class: "row grow", href: hrefOf(`/analysis?notes=${key}`) },
      thumbnail(variant, position),
      h("span", { class: "facts" }, words.map((text) => h("span", {}, text))),
    );
    const bin = iconButton("trash", t("study.delete"), () => remove(key));
    return h("li", { class: "row" }, link, bin);
  }

  async function draw() {
    /** @type {{notes: NotesSummaryView[]}} */
    const { notes } = await backend.listNotes();
    fill(list, notes.map(row));
  }

  await open.sync();
  await draw();
  if (signal.aborted) return;
  const close = button(t("study.close"), () => dialog.close());
  const about = h("p", { class: "note" }, t("study.notes.about"));
  const parts = [h("h2", {}, t("study.notes")), about, list, h("div", { class: "row end" }, close)];
  dialog.append(h("div", { class: "stack" }, parts));
  dialog.addEventListener("close", () => dialog.remove());
  signal.addEventListener("abort", () => dialog.close());
  document.body.appendChild(dialog).showModal();
}
