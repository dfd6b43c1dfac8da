/** /analysis and /analysis/ID: any position or game, with the value of every move. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { hereWith } from "../core/addresses.js";
import { button, confirm, iconButton } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { replaceAddress } from "../core/router.js";
import { changedRules, variantName } from "../core/words.js";
import { stepper } from "../game/record.js";
import { LineBoard, pointAt } from "../study/lineBoard.js";
import { Marks } from "../study/marks.js";
import { MovePane } from "../study/movePane.js";
import { Notation } from "../study/variations.js";
import { keepPlace } from "../study/notes.js";
import { showNotesList } from "../study/notesList.js";
import { openNotes } from "../study/openNotes.js";
import { chapterChoice } from "../study/studies.js";
import { toolbar } from "../study/toolbar.js";
import { BUILD_POLL, drawVerdicts } from "../study/verdicts.js";

/** @import { Branch } from "../study/tree.js" */
/** @import { Analysis } from "../study/types.js" */

const COMMENT_LENGTH = 2000;

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { query, signal, setTitle } = visit;
  setTitle(t("common.nav.analysis"));
  const { notes, game, study, variant, start, ...opened } = await openNotes(visit);
  if (study) setTitle(study.name);
  const { root } = notes;
  let { current } = opened;
  // From here on the remembered place counts, also after a reload or another language.
  if (query.has("ply")) replaceAddress(hereWith({ ply: null }));
  /** @type {Analysis | null} */
  let analysis = null;
  /** @type {string | null} the move under the pointer in the list */
  let hovered = null;
  let marked = recall("marks", true);

  const lineBoard = new LineBoard(variant, start, {
    flipped: game?.you[0] === "black",
    onMove: play,
    onEntry: () => drawMarks(),
  });
  const marks = new Marks(lineBoard);
  const notation = new Notation(start.position, go);
  const hover = (/** @type {string | null} */ move) => {
    hovered = move;
    drawMarks();
  };
  const pane = new MovePane(play, hover, signal);
  const comment = h("textarea", {
    class: "grow",
    rows: 1,
    maxlength: COMMENT_LENGTH,
    placeholder: t("study.comment"),
    "aria-label": t("study.comment"),
    oninput: () => {
      current.comment = comment.value;
      notes.edited();
      notation.draw(current);
    },
  });
  const promote = iconButton("promote", t("study.promote"), () => {
    current.promote();
    edit(current);
  });
  const eye = iconButton("eye", t("study.marks"), () => {
    remember("marks", (marked = !marked));
    drawMarks();
  });

  function drawMarks() {
    const { entry } = lineBoard.board;
    const guess = marked && !entry.origin && !entry.target && analysis?.lines?.[0].line[0];
    const pointed = hovered ?? guess;
    assign(eye, { "aria-pressed": `${marked}` });
    marks.draw(marked ? analysis : null);
    lineBoard.board.setOverlay(pointed ? pointAt([pointed, "info"]) : {});
  }

  /** @param {Branch} branch */
  function edit(branch) {
    notes.edited();
    go(branch);
  }

  /** @param {string} move */
  function play(move) {
    const known = current.child(move);
    if (known) go(known);
    else edit(current.follow([move]));
  }

  async function prune() {
    const doomed = current;
    const count = doomed.all().length - Number(doomed === root);
    const question = {
      title: t("study.deleteAsk", { count }),
      yes: t("study.delete"),
      danger: true,
    };
    if (!count || ((count > 1 || doomed.comment) && !(await confirm(question)))) return;
    if (doomed === root) root.children = [];
    doomed.remove();
    edit(doomed.step(-1));
  }

  function drawNotes() {
    if (comment.value !== current.comment) comment.value = current.comment;
    promote.disabled = !current.aside;
    notation.draw(current);
  }

  /** @param {Branch} branch */
  function go(branch) {
    current = branch;
    analysis = hovered = null;
    lineBoard.foresee(branch.step(Infinity).moves);
    keepPlace(notes.key, branch.moves);
    drawNotes();
    drawMarks();
    pane.load(async (mine) => {
      if (await lineBoard.show(branch.moves, true)) await analyse(branch, mine);
    });
  }

  /**
   * @param {Branch} branch
   * @param {AbortSignal} mine
   */
  async function analyse(branch, mine) {
    const heard = /** @type {Analysis} */ ({ replies: {} });
    const hear = (/** @type {Partial<Analysis>} */ message) => {
      if (!Object.keys(message).length) return;
      analysis = Object.assign(heard, message, {
        replies: { ...heard.replies, ...message.replies },
      });
      drawVerdicts(pane, lineBoard, heard);
      drawMarks();
    };
    await backend.analyse({ ...start, moves: branch.moves }, hear, mine);
    if (heard.tables === "building" && !heard.covered) {
      setTimeout(() => mine.aborted || analyse(branch, mine).catch(() => {}), BUILD_POLL);
    }
  }

  /** @param {Branch} branch */
  const visitBranch = (branch) => branch !== current && go(branch);
  const flip = () => {
    lineBoard.flip();
    drawMarks();
  };
  const steps = stepper((plies) => visitBranch(current.step(plies)), flip, signal);
  steps.append(eye);
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const typing = event.target instanceof Element && event.target.closest("textarea, dialog");
    if (!by || typing || event.defaultPrevented || current.sibling(by) === current) return;
    event.preventDefault();
    go(current.sibling(by));
  };
  document.addEventListener("keydown", onKey, { signal });
  const sync = () => notes.sync();
  addEventListener("focus", sync, { signal });
  addEventListener("online", sync, { signal });
  signal.addEventListener("abort", sync);
  const saved = h("span", { class: "note saved", role: "status" });
  notes.onState = (state, error) => {
    assign(saved, { "data-state": state });
    fill(saved, t(`study.notes.${state}`, { cause: error ? explain(error) : "" }));
  };
  notes.onMerge = () => {
    if (signal.aborted) return;
    const left = root.reach(current.moves);
    if (left === current) drawNotes();
    else go(left);
  };
  const list = button(t("study.notes"), () => showNotesList(visit, notes, study, Boolean(game)), { class: "plain" });

  go(current);
  const facts = [variantName(variant), ...changedRules(variant, start.rules)].join(" · ");
  const heading = h("h1", {}, study ? h("bdi", {}, study.name) : t("common.nav.analysis"));
  return h(
    "div",
    { class: `study analysis${study ? " named" : ""}` },
    h("header", {}, heading, h("p", { class: "note grow" }, facts), list),
    lineBoard.element,
    h(
      "div",
      { class: "aside" },
      study && chapterChoice(study, notes.key),
      pane.element,
      h(
        "section",
        { class: "pane sheet" },
        notation.element,
        saved,
        h(
          "div",
          { class: "annotate" },
          comment,
          promote,
          iconButton("trash", t("study.prune"), prune, { "data-once": true }),
        ),
      ),
      steps,
      toolbar(visit.catalogue, lineBoard, () => current, notes.key),
    ),
  );
}
