/** /puzzles/VARIANT: the daily puzzle, and all the others by theme and difficulty.
 * With a theme in the query it goes on to the next puzzle of that theme. */

import { thumbnail } from "../board/drawing.js";
import { hrefOf } from "../core/addresses.js";
import { linkButton, pageLink, titledCard } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import {
  doneTag,
  HARDEST,
  isDone,
  nextPuzzle,
  openExercises,
  pips,
  streakText,
  tally,
} from "../study/curriculum.js";

/** @import { Listed } from "../study/types.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  visit.setTitle(t("common.nav.puzzles"));
  const { variant, listing, tabs } = await openExercises(visit, "puzzles");
  /** @type {Listed[]} */
  const puzzles = listing.puzzles;
  const today = /** @type {Listed} */ (puzzles.find(({ id }) => id === listing.daily.id));

  const asked = nextPuzzle(listing, visit.query);
  if (visit.query.has("theme") && asked) {
    return navigate(`/puzzles/${variant.name}/${asked.id}?${visit.query}`, { replace: true });
  }

  /** @param {Record<string, string>} wish */
  function addressOf(wish) {
    const filter = new URLSearchParams(wish);
    const path = `/puzzles/${variant.name}/${nextPuzzle(listing, filter).id}`;
    return `${filter}` ? `${path}?${filter}` : path;
  }

  /** @param {string} theme */
  function themeCard(theme) {
    const own = puzzles.filter((one) => one.theme === theme);
    const grades = Array.from({ length: HARDEST }, (_, at) => {
      const graded = own.filter(({ difficulty }) => difficulty === at + 1);
      if (!graded.length) return h("span");
      const done = graded.filter(isDone).length;
      const address = addressOf({ theme, difficulty: `${at + 1}` });
      return pageLink(address, [pips(at + 1), `${done}/${graded.length}`], { class: done === graded.length && "full" });
    });
    return h(
      "li",
      { class: "card theme", "data-theme-name": theme },
      h("h3", {}, pageLink(addressOf({ theme }), t(`learn.theme.${theme}`))),
      h("p", { class: "muted small" }, t(`learn.about.${theme}`)),
      h("div", { class: "grades" }, grades),
    );
  }

  const { score } = listing;
  const streak = score.today ? streakText(score) : t("learn.streakOpen", { count: score.streak });
  const rating = h(
    "p",
    { class: "row rated" },
    h("strong", {}, score.rating),
    h(
      "span",
      { class: "muted small" },
      t(score.provisional ? "learn.ratingEarly" : "learn.rating"),
    ),
  );
  const daily = h(
    "a",
    { class: "card feature", href: hrefOf(`/puzzles/${variant.name}/${today.id}`) },
    thumbnail(variant, listing.daily.position),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, t("learn.daily")),
      h("p", { class: "row" }, pips(today.difficulty), isDone(today) && doneTag()),
      h("p", { class: "muted small" }, score.streak ? streak : t("learn.noStreak")),
      h("span", { class: "button primary" }, t(isDone(today) ? "learn.again" : "learn.solve")),
    ),
  );
  const all = titledCard(
    t("learn.all"),
    score.rating === null ? h("p", { class: "muted small" }, t("learn.proved")) : rating,
    tally(puzzles),
    linkButton(addressOf({}), t("learn.nextPuzzle")),
    linkButton(`/puzzles/${variant.name}/sheet`, t("learn.sheet.title")),
  );
  return h(
    "div",
    { class: "page learning" },
    h("div", { class: "row apart" }, h("h1", {}, t("common.nav.puzzles")), tabs),
    h("div", { class: "pair" }, daily, all),
    h("h2", {}, t("learn.themes")),
    h("ul", { class: "cards" }, [...new Set(puzzles.map(({ theme }) => theme))].map(themeCard)),
  );
}
