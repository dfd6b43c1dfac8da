/** The value of every legal move, marked on the board. */

import { Layout } from "../board/layout.js";
import { parseMove } from "../board/notation.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { TONES } from "./words.js";

/** @import { LineBoard } from "./lineBoard.js" */
/** @import { Analysis } from "./types.js" */

/**
 * The proven moves, best first. Of two draws, the better has more pressure.
 * @param {Analysis} analysis
 */
export function ranked({ moves, pressure = {} }) {
  const drawing = moves.filter(({ value }) => value === "draw");
  return [
    ...moves.filter(({ value }) => value === "win"),
    ...drawing.sort((a, b) => (pressure[b.move] ?? 0) - (pressure[a.move] ?? 0)),
    ...moves.filter(({ value }) => value === "loss"),
  ];
}

export class Marks {
  element = h("div", { class: "layer badges verdicts", "aria-hidden": "true" });
  #lineBoard;

  /** @param {LineBoard} lineBoard */
  constructor(lineBoard) {
    this.#lineBoard = lineBoard;
    lineBoard.board.element.append(this.element);
  }

  /**
   * Mark what the next click can lead to. A mark that stands for several moves shows their best.
   * @param {Analysis | null} analysis
   */
  draw(analysis) {
    const { board, variant } = this.#lineBoard;
    const { entry } = board;
    const layout = new Layout(variant, board.flipped);
    const joined = new Set(
      variant.lines.flatMap((line) =>
        line.slice(1).flatMap((to, at) => [line[at] + to, to + line[at]]),
      ),
    );
    const fliers = new Set(
      entry.legal.flatMap(({ origin, target }) =>
        origin && !joined.has(origin + target) ? origin : [],
      ),
    );

    /**
     * The marks of a move: each a point, or the two ends of a slide.
     * @param {import("../board/notation.js").Move} move
     * @returns {string[]}
     */
    function spots({ origin, target, removals }) {
      if (!target) return removals;
      if (entry.target) {
        const begun = entry.removals.every((point) => removals.includes(point));
        const same = begun && origin === entry.origin && target === entry.target;
        return same ? removals.filter((point) => entry.removable.includes(point)) : [];
      }
      if (entry.origin) return origin === entry.origin ? [`${target}`] : [];
      return [!origin ? `${target}` : fliers.has(origin) ? origin : `${origin}-${target}`];
    }

    const proven = new Set(analysis?.moves.map(({ move }) => move));
    // Beside a move of unknown value, only a win is sure to be the best.
    const open = new Set(
      this.#lineBoard.described?.legal.flatMap((move) =>
        proven.has(move.notation) ? [] : spots(move),
      ),
    );
    /** @type {Map<string, HTMLElement>} */
    const badges = new Map();
    for (const { move, value, moves, limited } of analysis ? ranked(analysis) : []) {
      for (const spot of spots(parseMove(move))) {
        if (badges.has(spot) || (open.has(spot) && value !== "win")) continue;
        const [from, to = from] = spot.split("-").map((point) => layout.place(point));
        const length = Math.hypot(to.x - from.x, to.y - from.y);
        const share = length && Math.min(0.56, (layout.stone * 0.95) / length);
        const number = (value === "draw" ? analysis?.pressure?.[move] : moves) ?? "";
        const attributes = {
          class: `badge ${TONES[value]}${length ? " slide" : ""}`,
          "data-spot": spot,
          "--x": from.x + (to.x - from.x) * share,
          "--y": from.y + (to.y - from.y) * share,
          "--angle": `${Math.atan2(to.y - from.y, to.x - from.x)}rad`,
        };
        const text = `${t(`study.letter.${value}`)}${number}${limited ? "*" : ""}`;
        badges.set(spot, h("span", attributes, text));
      }
    }
    fill(this.element, [...badges.values()]);
  }
}
