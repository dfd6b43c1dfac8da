/** The board widget. It knows no rules: a position and its legal moves go in, a move comes out. */

import { assign, fill, h, own } from "../core/dom.js";
import { list, t } from "../core/i18n.js";
import { DOUBLE_TAP } from "../core/doubleTaps.js";
import { enableDrag } from "./drag.js";
import { badges, coordinates, engraving, glow, layer, marks } from "./drawing.js";
import { Entry } from "./entry.js";
import { Layout } from "./layout.js";
import { formatMove, parseMove, parsePosition, stonesOf } from "./notation.js";
import { Stones } from "./stones.js";

/** @import { Overlay } from "./drawing.js" */
/** @import { Refusal } from "./entry.js" */
/** @import { Place } from "./layout.js" */

/**
 * @typedef {object} BoardState
 * @property {string} position
 * @property {string[]} [legal] the moves that may be entered; without any, the board only shows
 * @property {string | null} [last] the move to mark as the last one
 * @property {string[][]} [strikes] lines to light up
 * @property {string | null} [result] "white", "black" or "draw"
 * @property {boolean} [free] every click goes to `onPoint`, as for setting up a position
 */

/**
 * @typedef {object} BoardOptions
 * @property {import("./layout.js").LayoutView} layout the variant
 * @property {boolean} [automatic] removals follow from the step and are not clicked
 * @property {boolean} [confirms] a move is played only by one more click on its piece
 * @property {boolean} [hooks] the page's main board, which carries data-point and its kin
 * @property {boolean} [flipped]
 * @property {string} [label] makes the board a picture with this description, without buttons
 * @property {(move: string) => void} [onMove] the board shows the move until the next `set`
 * @property {(refusal: Refusal) => void} [onRefuse]
 * @property {(entry: Entry) => void} [onEntry] a click selected, placed or removed a piece
 * @property {(point: string) => void} [onPoint] a click that is no part of entering a move
 */

const EARLY_CLICK = 1500;

/** @type {Record<string, Place>} */
const WAYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class BoardView {
  #options;
  #layout;
  #grid = layer("grid");
  #strikes = layer("strikes");
  #marks = layer("marks");
  #badges = h("div", { class: "layer badges", "aria-hidden": "true" });
  #stones = new Stones();
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** @type {BoardState} */
  #state = { position: "W:W:B:H0,0" };
  /** @type {Overlay} */
  #overlay = {};
  #lit = "";
  /** @type {{point: string, time: number}[]} clicks made while the last move was still on its way */
  #early = [];
  #waking = 0;
  /** @type {HTMLButtonElement | undefined} the point that was just tapped */
  #resting;

  /** @param {BoardOptions} options */
  constructor(options) {
    this.#options = options;
    this.#layout = new Layout(options.layout, options.flipped ?? false);
    /** The move being entered. */
    this.entry = new Entry(parsePosition(this.#state.position), [], false);
    if (!options.label) this.#makeButtons();
    this.element = h(
      "div",
      { class: "board", role: options.label ? "img" : "group", "--stone": this.#layout.stone },
      h("span", { class: "wood" }),
      this.#grid,
      this.#strikes,
      this.#stones.element,
      [...this.#buttons.values()],
      this.#marks,
      this.#badges,
    );
    this.element.addEventListener("keydown", (event) => this.#key(event));
    enableDrag(this.element, {
      grab: (target) => this.entry.movable.find((point) => this.#buttons.get(point) === target),
      carry: (point, place) => this.#carry(point, place),
      drop: (point, place) => this.#drop(point, place),
    });
    this.flipped = this.#layout.flipped;
  }

  /**
   * Show a state. A half-entered move survives if the position and its moves are unchanged.
   * @param {BoardState} state
   */
  set(state) {
    const [before, legal] = [this.#state, state.legal ?? []];
    const same = state.position === before.position && `${legal}` === `${before.legal ?? []}`;
    const confirmed = this.entry.complete && state.last === formatMove(this.entry);
    if (!same || this.entry.complete) {
      const { automatic = false, confirms } = this.#options;
      this.entry = new Entry(parsePosition(state.position), legal, automatic, confirms);
    }
    this.#state = state;
    this.#render();
    // With both sides on one screen, a quick second player must not lose a click.
    const early = this.#early.splice(0).filter(({ time }) => Date.now() - time < EARLY_CLICK);
    if (confirmed && legal.length) for (const { point } of early) this.#click(point);
  }

  /** @param {Overlay} overlay stays until the next call */
  setOverlay(overlay) {
    this.#overlay = overlay;
    fill(this.#marks, marks(this.#layout, overlay));
    this.#render();
  }

  get flipped() {
    return this.#layout.flipped;
  }

  set flipped(flipped) {
    this.#layout = new Layout(this.#options.layout, flipped);
    fill(this.#grid, engraving(this.#layout), coordinates(this.#layout));
    for (const [point, button] of this.#buttons) assign(button, this.#layout.style(point));
    this.#lit = "";
    this.setOverlay(this.#overlay);
  }

  /** The position as drawn: the pieces follow the clicks, until the backend says what a move did. */
  get shown() {
    const { position, spot, origin, target, removals } = this.entry;
    if (!spot) return position;
    const shown = { ...position, pieces: new Map(position.pieces), hand: { ...position.hand } };
    for (const point of [origin ?? [], removals].flat()) shown.pieces.delete(point);
    if (target) shown.pieces.set(target, position.turn);
    if (target && !origin) shown.hand[position.turn] -= 1;
    return shown;
  }

  /** Take back the clicks of a half-entered move. */
  cancel() {
    if (this.entry.complete) return;
    this.entry.reset();
    this.#render();
    this.#options.onEntry?.(this.entry);
  }

  /** @param {string[]} points the clicks of a half-entered move, made again without a sound */
  takeUp(points) {
    if (!points.length || this.entry.origin || this.entry.spot) return;
    for (const point of points) this.entry.click(point);
    this.#render();
  }

  confirm() {
    if (this.entry.unconfirmed) this.#click(`${this.entry.spot}`);
  }

  focus() {
    [...this.#buttons.values()].find((button) => button.tabIndex === 0)?.focus();
  }

  /** The board is one tab stop, which follows the focus; arrow keys move within it. */
  #makeButtons() {
    for (const point of this.#layout.points) {
      const button = h("button", {
        type: "button",
        class: "point",
        tabindex: this.#buttons.size ? -1 : 0,
        "data-point": this.#options.hooks && point,
        "data-at": point,
        onclick: (event) => (event.detail ? this.#tap(point) : this.#click(point)),
        // A click leaves the focus alone, so that the arrow keys go on stepping through the game.
        onmousedown: (event) => event.preventDefault(),
        onfocus: () => {
          for (const other of this.#buttons.values()) other.tabIndex = other === button ? 0 : -1;
        },
      });
      this.#buttons.set(point, button);
    }
  }

  /**
   * A point rests after a tap, or a double tap on a removal would also place the opponent's piece.
   * @param {string} point
   */
  #tap(point) {
    const button = this.#buttons.get(point);
    if (button === this.#resting) return;
    this.#rest(this.entry.legal.length && !this.#state.free ? button : undefined);
    this.#click(point);
  }

  /** @param {HTMLButtonElement} [button] */
  #rest(button) {
    clearTimeout(this.#waking);
    this.#resting?.removeAttribute("aria-disabled");
    this.#resting = button;
    if (!button) return;
    button.setAttribute("aria-disabled", "true");
    this.#waking = setTimeout(() => this.#rest(), DOUBLE_TAP);
  }

  /** @param {string} point */
  #click(point) {
    const { entry } = this;
    if (this.#state.free || !entry.legal.length) return this.#options.onPoint?.(point);
    if (entry.complete) return void this.#early.push({ point, time: Date.now() });
    const cause = entry.click(point);
    this.#render();
    if (cause) return this.#options.onRefuse?.({ cause, point, origin: entry.origin });
    this.#options.onEntry?.(entry);
    if (entry.complete) this.#options.onMove?.(formatMove(entry));
  }

  /**
   * @param {string} point
   * @param {Place} place
   */
  #carry(point, place) {
    if (!this.entry.movable.includes(point)) return;
    if (this.entry.origin !== point) this.#click(point);
    this.#stones.carry(point, place);
  }

  /**
   * @param {string} origin
   * @param {Place | null} place
   */
  #drop(origin, place) {
    this.#stones.mark("carried", []);
    const point = place && this.#layout.near(place);
    if (point && point !== origin && this.entry.origin === origin) this.#click(point);
    else this.#render();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const from = /** @type {HTMLElement} */ (event.target).dataset.at;
    if (!from || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") this.cancel();
    else if (event.key in WAYS) {
      this.#buttons.get(this.#layout.towards(from, WAYS[event.key]))?.focus();
    } else return;
    event.preventDefault();
  }

  #render() {
    const { entry, shown } = this;
    const { hooks, label } = this.#options;
    const last = entry.spot ? entry : parseMove(this.#state.last ?? "pass");
    const selected = entry.target ? null : entry.origin;
    const { movable, targets, removable } = entry;
    assign(this.element, {
      "aria-label": label ?? t("common.board"),
      "data-turn": hooks && shown.turn,
      "data-result": hooks && this.#state.result,
      "data-mover": shown.turn,
    });
    this.element.classList.toggle("free", this.#state.free ?? false);
    const stones = stonesOf(shown);
    this.#stones.arrange(this.#layout, stones);
    this.#stones.mark("selected", [selected]);
    this.#stones.mark("entered", [entry.target]);
    this.element.classList.toggle("unconfirmed", entry.unconfirmed);
    this.#light();
    fill(this.#badges, badges(this.#layout, this.#overlay, stones));
    for (const [point, button] of this.#buttons) {
      const piece = shown.pieces.get(point) ?? "none";
      const states = {
        selected: point === selected,
        target: targets.includes(point),
        removable: removable.includes(point),
        arrived: point === last.target,
      };
      const looks = {
        ...states,
        movable: movable.includes(point),
        left: point === last.origin,
        taken: last.removals.includes(point) && !stones.has(point),
        placing: !selected,
      };
      for (const [name, on] of Object.entries(looks)) button.classList.toggle(name, on);
      const words = [
        point,
        t(`common.piece.${stones.get(point) ?? piece}`),
        ...Object.entries(states).flatMap(([name, on]) => (on ? t(`common.point.${name}`) : [])),
        ...(this.#overlay.badges ?? []).flatMap((b) => (b.point === point && b.label) || []),
      ];
      assign(button, {
        "data-piece": hooks && piece,
        "data-marked": hooks && shown.marked.includes(point),
        "aria-label": list(words),
      });
    }
  }

  /** Light the last move's lines, or the lines that the piece being moved has just filled. */
  #light() {
    const { entry, shown } = this;
    const { target } = entry;
    const filled = this.#layout.lines.filter(
      (line) =>
        target &&
        line.length > 2 &&
        line.includes(target) &&
        line.every((point) => shown.pieces.get(point) === shown.turn),
    );
    const lines = !target ? (this.#state.strikes ?? []) : this.#options.automatic ? [] : filled;
    const lit = `${lines.map((line) => [...line].sort()).sort()};`;
    if (lit === this.#lit) return;
    this.#lit = lit;
    fill(
      this.#strikes,
      lines.map((line) => own(glow(this.#layout, line))),
    );
  }
}
