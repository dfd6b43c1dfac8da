/** /train/openings/VARIANT: the opening explorer. */

import * as backend from "../api/backend.js";
import { COLOURS } from "../board/notation.js";
import { button, chip, confirm, pageLink, segments, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { replaceAddress } from "../core/router.js";
import { colourName } from "../core/words.js";
import { stepper } from "../game/record.js";
import { explorerAddress, numbered, openGame, usualStart } from "../repertoire/frame.js";
import { movesIn, movesOf, queryOf } from "../study/address.js";
import { drawOpening, openingColumns } from "../repertoire/openingTable.js";
import { LineBoard, pointAt } from "../study/lineBoard.js";
import { Marks } from "../study/marks.js";
import { MovePane } from "../study/movePane.js";
import { written } from "../study/words.js";

/** @import { Colour } from "../board/notation.js" */
/** @import { Opening } from "../repertoire/openingTable.js" */

const NAME_LENGTH = 60;

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { query, signal } = visit;
  visit.setTitle(t("openings.explorer"));
  const { variant, tabs } = openGame(visit, "/train/openings");
  const start = usualStart(variant);
  /** The moves shown, and any that were stepped back over. */
  let line = movesOf(await backend.describe({ ...start, moves: movesIn(query) }));
  let moves = line;
  /** @type {Colour} */
  let colour = query.get("colour") === "black" ? "black" : "white";
  /** @type {Opening | null} */
  let opening = null;

  const lineBoard = new LineBoard(variant, start, {
    flipped: colour === "black",
    onMove: play,
    onEntry: () => marks.draw(opening),
  });
  const marks = new Marks(lineBoard);
  const hover = (/** @type {string | null} */ move) => lineBoard.board.setOverlay(move ? pointAt([move, "info"]) : {});
  const pane = new MovePane(play, hover, signal, openingColumns());
  const notation = h("p", { class: "played" });
  const keep = button("", save, { class: "button primary" });
  const slip = h("p", { class: "note", role: "status" });
  const links = h("p", { class: "note row" });

  /** @param {string} move */
  function play(move) {
    if (line[moves.length] !== move) line = [...moves, move];
    go(moves.length + 1);
  }

  async function save() {
    const wish = { colour, moves };
    const label = t("openings.name");
    const name = h("input", { type: "text", maxlength: NAME_LENGTH, "aria-label": label });
    const body = [h("p", {}, numbered(variant, moves)), h("span", { class: "label" }, label), name];
    const title = t("openings.saveAsk", { colour: colourName(colour) });
    if (!(await confirm({ title, body, yes: t("common.save") }))) return;
    await backend.saveLine(variant.name, { ...wish, name: name.value.replace(/\s+/g, " ") });
    toast(t("openings.savedLine"));
    if (opening && moves === wish.moves) opening.saved = true;
    drawLine();
  }

  function drawLine() {
    fill(notation, moves.length ? numbered(variant, moves) : t("openings.begin"));
    fill(keep, opening?.saved ? t("openings.saved") : t("openings.save"));
    keep.disabled = !opening?.can_save || Boolean(opening.saved);
    fill(slip, opening?.slip ? t("error.losing-line", { move: written(opening.slip) }) : "");
    fill(
      links,
      pageLink(`/train/lines/${variant.name}`, t("openings.trainer")),
      pageLink(`/analysis?${queryOf(variant, start, moves)}`, t("study.analyse")),
    );
  }

  /** @param {number} plies */
  function go(plies) {
    moves = line.slice(0, plies);
    opening = null;
    replaceAddress(explorerAddress(variant, moves, colour));
    lineBoard.board.setOverlay({});
    marks.draw(null);
    drawLine();
    const hear = (/** @type {Partial<Opening>} */ message) => {
      if (!Object.keys(message).length) return;
      opening = /** @type {Opening} */ ({ ...opening, ...message });
      drawOpening(pane, lineBoard, opening);
      marks.draw(opening);
      drawLine();
    };
    pane.load(async (mine) => {
      const shown = await lineBoard.show(moves, true);
      if (shown) await backend.explore(variant.name, { colour, moves }, hear, mine);
    });
  }

  function flip() {
    lineBoard.flip();
    marks.draw(opening);
  }

  /** @param {number} by */
  function step(by) {
    const plies = Math.max(0, Math.min(line.length, moves.length + by));
    if (plies !== moves.length) go(plies);
  }

  const side = segments(
    "colour",
    COLOURS.map((one) => [one, [chip(one), colourName(one)]]),
    colour,
    (chosen) => {
      colour = /** @type {Colour} */ (chosen);
      if (lineBoard.board.flipped !== (colour === "black")) flip();
      go(moves.length);
    },
  );
  if (!signal.aborted) go(line.length);
  const group = { class: "row own", role: "group", "aria-label": t("openings.side") };
  const own = h("div", group, h("span", { class: "note" }, t("openings.side")), side, keep);
  return h(
    "div",
    { class: "study analysis explorer" },
    h("header", {}, h("h1", {}, t("openings.explorer")), tabs),
    lineBoard.element,
    h(
      "div",
      { class: "aside" },
      pane.element,
      stepper(step, flip, signal),
      h("section", { class: "pane line" }, notation, own, slip, links),
    ),
  );
}
