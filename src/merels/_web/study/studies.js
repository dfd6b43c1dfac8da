/** Studies on the analysis board: the choice of a chapter, and starting, naming and saving one. */

import * as backend from "../api/backend.js";
import { button, confirm, dropdown } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate, refresh } from "../core/router.js";
import { saveFile } from "../files/download.js";
import { keepPlace, placeOf } from "./notes.js";
import { writeSheet } from "./tree.js";

/** @import { ChaptersView as Study } from "../api/schema.js" */
/** @import { Notes } from "./notes.js" */

const NAME_LENGTH = 100;

/** @param {string} key */
export const addressOf = (key) => `/analysis?notes=${key}`;

/** @param {Study} study @param {number} index */
const titleOf = ({ chapters }, index) => chapters[index].title || t("study.chapter.numbered", { number: index + 1 });

/** @param {Study} study @param {string} key the chapter on screen */
export function chapterChoice(study, key) {
  if (study.chapters.length < 2 && !study.chapters[0].title) return null;
  const chapters = study.chapters.map((one, at) => [one.key, titleOf(study, at)]);
  const onchange = (/** @type {any} */ { target }) => navigate(addressOf(target.value), { replace: true });
  return dropdown({ class: "chapters", "aria-label": t("study.chapter"), onchange }, chapters, key);
}

/**
 * Ask for those of the two names that are given. Null if the visitor thinks better of it.
 * @param {string} heading
 * @param {{name?: string, title?: string}} names
 */
async function askNames(heading, { name, title }) {
  const field = { type: "text", maxlength: NAME_LENGTH };
  const named = h("input", { ...field, value: name, required: true, pattern: ".*\\S.*" });
  const titled = h("input", { ...field, value: title });
  const body = [
    name !== undefined && h("label", { class: "stack" }, t("study.name"), named),
    title !== undefined && h("label", { class: "stack" }, t("study.chapter.title"), titled),
  ];
  return (await confirm({ title: heading, body, yes: t("study.name.save") })) ? { name: named.value, title: titled.value } : null;
}

/**
 * What can be done with the analysis on screen, as buttons.
 * @param {Notes} notes
 * @param {Study | null} study the one of which it is a chapter
 * @param {boolean} ofGame
 */
export function studyButtons(notes, study, ofGame) {
  const { key, root } = notes;
  const { variant, rules, start } = root.extras;
  const blank = { variant, rules, start, moves: [] };

  async function begin() {
    const names = await askNames(t("study.new"), { name: "" });
    if (names) await navigate(addressOf((await backend.addChapter({ ...names, record: blank })).key));
  }

  /** A game keeps its notes. The place of a nameless analysis is free again. */
  async function name() {
    const names = await askNames(t("study.name.give"), { name: "" });
    if (!names) return;
    const made = await backend.addChapter({ ...names, record: writeSheet(root) });
    keepPlace(made.key, placeOf(key) ?? []);
    if (!ofGame) await backend.deleteNotes(key);
    await navigate(addressOf(made.key), { replace: !ofGame });
  }

  const fresh = button(t("study.new"), begin, { class: "button primary" });
  if (!study) return [fresh, button(t("study.name.give"), name)];

  const rename = async () => {
    const title = study.chapters.find((one) => one.key === key)?.title ?? "";
    const names = await askNames(t("study.rename"), { name: study.name, title });
    if (names) await backend.renameStudy(key, names).then(refresh);
  };
  const add = async () => {
    const names = await askNames(t("study.chapter.add"), { title: "" });
    const made = names && (await backend.addChapter({ ...names, name: study.name, record: blank, beside: key }));
    if (made) await navigate(addressOf(made.key), { replace: true });
  };
  const other = study.chapters.find((one) => one.key !== key);
  const remove = async () => {
    if (!other || !(await confirm({ title: t("study.chapter.deleteAsk"), yes: t("study.delete"), danger: true }))) return;
    await backend.deleteNotes(key);
    await navigate(addressOf(other.key), { replace: true });
  };
  return [
    fresh,
    button(t("study.rename"), rename),
    button(t("study.chapter.add"), add),
    other && button(t("study.chapter.delete"), remove),
    button(t("study.download"), async () => saveFile(await backend.exportStudy(key))),
  ];
}
