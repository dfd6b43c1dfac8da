/** The list of all the player's analyses and studies, to open, begin or delete one. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { confirm, iconButton, pageLink, showDialog } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { navigate, refresh } from "../core/router.js";
import { variantName } from "../core/words.js";
import { addressOf, studyButtons } from "./studies.js";

/** @import { ChaptersView, NotesSummaryView } from "../api/schema.js" */

/**
 * @param {import("../core/router.js").Visit} visit
 * @param {import("./notes.js").Notes} open the analysis on screen
 * @param {ChaptersView | null} study the one of which that is a chapter
 * @param {boolean} ofGame
 */
export async function showNotesList({ catalogue, signal }, open, study, ofGame) {
  const list = h("ul", { class: "stack" });

  /** @param {NotesSummaryView} listed */
  async function remove({ key, chapters }) {
    const title = chapters > 1 ? t("study.deleteStudyAsk", { count: chapters }) : t("study.notes.deleteAsk");
    if (!(await confirm({ title, yes: t("study.delete"), danger: true }))) return;
    await (chapters ? backend.deleteStudy(key) : backend.deleteNotes(key));
    if (study?.chapters.some((one) => one.key === key)) await navigate("/analysis", { replace: true });
    else await (key === open.key ? refresh() : draw());
  }

  /** @param {NotesSummaryView} listed */
  function row(listed) {
    const { key, game, name, chapters, updated, position, plies } = listed;
    const variant = listed.own ?? catalogue.variants.find((one) => one.name === listed.variant);
    if (!variant) return null;
    const kind = name ? variantName(variant) : t(game ? "study.notes.game" : "study.notes.line");
    const size = chapters > 1 ? t("study.chapters", { count: chapters }) : t("study.notes.moves", { count: Math.ceil(plies / 2) });
    const words = [h("b", {}, h("bdi", {}, name || variantName(variant))), `${kind} · ${size}`, dateTime(updated)];
    const facts = h("span", { class: "facts" }, words.map((text) => h("span", {}, text)));
    const link = pageLink(addressOf(key), [thumbnail(variant, position), facts], { class: "row grow" });
    const bin = iconButton("trash", t("study.delete"), () => remove(listed));
    return h("li", { class: "row", "data-key": key }, link, bin);
  }

  const draw = async () => fill(list, (await backend.listNotes()).notes.map(row));

  await open.sync();
  await draw();
  if (signal.aborted) return;
  const about = h("p", { class: "note" }, t("study.notes.about"));
  const actions = h("div", { class: "row actions" }, studyButtons(open, study, ofGame));
  showDialog(t("study.notes"), h("div", { class: "stack saved-notes" }, actions, about, list), t("study.close"));
}
