/** One picture of a rules page, whose move the reader can play by button or on the board. */

import { BoardView } from "../board/board.js";
import { parseMove, parsePosition, prettyMove } from "../board/notation.js";
import { button } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { sound } from "../core/sound.js";
import { colourName, resultName, resultReason } from "../core/words.js";

/**
 * An entry of diagrams.json. A test holds every field to the rules library.
 * @typedef {object} Diagram
 * @property {string} topic names its title and its text
 * @property {string} position
 * @property {string} move
 * @property {string} after the next position
 * @property {string[][]} [strikes] the lines that the move makes count
 * @property {string[]} [safe] enemy pieces that it may not remove
 * @property {import("../api/schema.js").ResultView} [result] if it ends the game
 */

/**
 * @param {import("../api/schema.js").VariantView} variant
 * @param {Diagram} diagram
 * @param {string} title
 * @param {string} text
 */
export function diagramCard(variant, diagram, title, text) {
  const { topic, position, move, after, strikes, safe = [], result } = diagram;
  const { origin, target, removals } = parseMove(move);
  const before = parsePosition(position);
  const written = prettyMove(move);
  const told = h("p", { class: "told", role: "status" });
  const toggle = button("", () => show(!played));
  const board = new BoardView({
    layout: variant,
    automatic: !variant.chooses_removals,
    onMove: () => show(true),
    onRefuse: ({ point, cause }) => {
      const guarded = cause === "protected" && safe.includes(point);
      fill(told, guarded ? t("error.protected", { point }) : t("rules.follow", { move: written }));
    },
  });
  let played = false;

  function outcome() {
    if (result)
      return t("common.pair", { name: resultName(result), value: resultReason(result, after) });
    const waiting = parsePosition(after).turn;
    const fromHand = before.hand[waiting] - parsePosition(after).hand[waiting];
    if (fromHand) return t("common.fromHand", { count: fromHand });
    if (after.endsWith(":P")) return t("rules.passes", { colour: colourName(waiting) });
    if (removals.length) return t("rules.captures", { count: removals.length });
    const unmarked = before.marked.length > parsePosition(after).marked.length;
    return t(unmarked ? "common.unmarked" : "rules.capturesNothing");
  }

  /** @param {boolean} done */
  function show(done) {
    played = done;
    board.set(done ? { position: after, last: move, strikes } : { position, legal: [move] });
    /** @type {import("../board/drawing.js").Overlay} */
    const marks = {
      rings: [{ point: origin ?? target ?? removals[0], tone: "bad" }],
      arrows: origin && target ? [{ from: origin, to: target, tone: "bad" }] : [],
    };
    const badges = safe.map((point) => ({ point, text: "✓", label: t("rules.safe") }));
    board.setOverlay({ ...(done ? {} : marks), badges });
    const label = done ? t("rules.again") : t("rules.play", { move: written });
    fill(toggle, icon(done ? "again" : "play"), label);
    fill(told, done && outcome());
    if (done) sound(move);
  }

  show(false);
  return h(
    "section",
    { class: "card diagram", "data-topic": topic },
    h("h3", {}, title),
    board.element,
    h("p", { class: "muted" }, text),
    h("div", { class: "try" }, toggle, told),
  );
}
