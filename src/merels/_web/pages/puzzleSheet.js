/** /puzzles/VARIANT/sheet: puzzles to print, six to a page, with their answers on a last page.
 * The query chooses a theme, a difficulty, the number of pages, and which set of those. */

import * as backend from "../api/backend.js";
import { coordinates } from "../board/drawing.js";
import { Layout } from "../board/layout.js";
import { parsePosition, stonesOf } from "../board/notation.js";
import { button, dropdown, guarded, pageLink } from "../core/controls.js";
import { fill, h, svg } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { replaceAddress } from "../core/router.js";
import { colourName, variantName } from "../core/words.js";
import { fitting, HARDEST, openExercises, pips } from "../study/curriculum.js";
import { written } from "../study/words.js";

/** @import { PuzzleView as Puzzle, VariantView as Variant } from "../api/schema.js" */
/** @import { Listed } from "../study/types.js" */

const A_PAGE = 6;
const MOST_PAGES = 4;

/**
 * A position in black and white, all of it strokes and fills, which no printer leaves out.
 * @param {Variant} variant
 * @param {string} position
 */
function diagram(variant, position) {
  const layout = new Layout(variant, false);
  const stones = stonesOf(parsePosition(position));
  const points = layout.points.map((point) => {
    const [{ x, y }, colour] = [layout.place(point), stones.get(point)];
    return svg("circle", {
      class: colour ?? "empty-point",
      cx: x,
      cy: y,
      r: colour ? layout.stone / 2.2 : 0.9,
    });
  });
  const lines = svg("path", { d: layout.lines.map((line) => layout.path(line)).join("") });
  const named = { viewBox: "0 0 100 100", role: "img", "aria-label": position };
  return svg("svg", named, lines, points, coordinates(layout));
}

/**
 * @param {Variant} variant
 * @param {Puzzle} puzzle
 * @param {number} number
 */
function problem(variant, { position, goal, plies, difficulty }, number) {
  const { turn, hand } = parsePosition(position);
  const caption = h(
    "figcaption",
    {},
    h(
      "p",
      { class: "row apart" },
      h("b", {}, `${number}. `, t("game.turn", { colour: colourName(turn) })),
      pips(difficulty),
    ),
    h("p", {}, t(`learn.goal.${goal}`, { count: Math.ceil((plies ?? 0) / 2) })),
    hand.white + hand.black > 0 && h("p", {}, t("learn.sheet.hands", hand)),
  );
  return h("figure", {}, diagram(variant, position), caption);
}

/** @param {Puzzle} puzzle */
function answer({ solution, sequel, theme }) {
  const [asked, rest] = [solution, sequel].map((text) =>
    text.split(" ").flatMap((move) => (move ? [h("span", {}, written(move)), " "] : [])),
  );
  return h("li", {}, h("b", {}, asked), rest, `· ${t(`learn.theme.${theme}`)}`);
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { variant, listing } = await openExercises(visit, "puzzles");
  const { query } = visit;
  const home = `/puzzles/${variant.name}`;
  const title = `${t("common.nav.puzzles")} · ${variantName(variant)}`;
  visit.setTitle(title);
  /** @type {Listed[]} */
  const puzzles = listing.puzzles;
  const paper = h("div", { class: "leaves" });
  const whole = (/** @type {string} */ name) =>
    Math.max(1, Math.trunc(Number(query.get(name))) || 1);
  let drawings = 0;

  async function draw() {
    const drawing = ++drawings;
    replaceAddress(`${home}/sheet${`${query}` && `?${query}`}`);
    const wanted = A_PAGE * Math.min(whole("pages"), MOST_PAGES);
    // By id, which mixes themes and difficulties, and is the same for everybody with this link.
    const fit = fitting(puzzles, query).sort((a, b) => a.id.localeCompare(b.id));
    const first = ((whole("set") - 1) * wanted) % fit.length;
    const ids = [...fit.slice(first), ...fit.slice(0, first)].slice(0, wanted);
    const chosen = await Promise.all(ids.map(({ id }) => backend.puzzle(variant.name, id)));
    if (drawing !== drawings) return;
    chosen.sort((a, b) => a.difficulty - b.difficulty);
    const problems = chosen.map((one, at) => problem(variant, one, at + 1));
    const leaves = Array.from({ length: Math.ceil(problems.length / A_PAGE) }, (_, page) =>
      h(
        "section",
        { class: "leaf problems" },
        h("h2", {}, title),
        problems.slice(page * A_PAGE, (page + 1) * A_PAGE),
      ),
    );
    const answers = [h("h2", {}, t("learn.sheet.answers")), h("ol", {}, chosen.map(answer))];
    fill(
      paper,
      chosen.length
        ? [leaves, h("section", { class: "leaf" }, answers)]
        : h("p", {}, t("learn.sheet.none")),
    );
  }

  /**
   * @param {string} name in the query
   * @param {string} label
   * @param {string[][]} choices each a value and its words
   */
  function choice(name, label, choices) {
    const onchange = guarded(({ target }) => {
      query.delete("set");
      if (target.value) query.set(name, target.value);
      else query.delete(name);
      return draw();
    });
    return dropdown({ "aria-label": label, onchange }, choices, query.get(name));
  }

  const upTo = (/** @type {number} */ most) => Array.from({ length: most }, (_, at) => at + 1);
  const themes = [...new Set(puzzles.map(({ theme }) => theme))];
  const others = () => {
    query.set("set", `${whole("set") + 1}`);
    return draw();
  };
  const controls = h(
    "div",
    { class: "row" },
    choice("theme", t("learn.sheet.theme"), [
      ["", t("learn.sheet.anyTheme")],
      ...themes.map((one) => [one, t(`learn.theme.${one}`)]),
    ]),
    choice("difficulty", t("learn.sheet.difficulty"), [
      ["", t("learn.sheet.anyDifficulty")],
      ...upTo(HARDEST).map((difficulty) => [
        `${difficulty}`,
        t("learn.difficulty", { difficulty, most: HARDEST }),
      ]),
    ]),
    choice(
      "pages",
      t("learn.sheet.length"),
      upTo(MOST_PAGES).map((pages) => [
        `${pages}`,
        t("learn.sheet.count", { count: A_PAGE * pages }),
      ]),
    ),
    button(t("learn.sheet.others"), others),
    button(t("learn.sheet.print"), () => window.print(), { class: "button primary" }),
  );
  await draw();
  const heading = h("div", { class: "row apart" }, h("h1", {}, t("learn.sheet.title")), pageLink(home, title));
  return h("div", { class: "page puzzle-sheet" }, heading, controls, paper);
}
