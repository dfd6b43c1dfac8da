/** The parts of the Train page. */

import { button, linkButton, pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { levelName } from "../core/words.js";
import { barChart, ratingChart } from "./charts.js";
import { playLevel } from "./steps.js";

/** @import { Child } from "../core/dom.js" */
/** @import { ScoreView as Score, TrainingView as Progress } from "../api/schema.js" */
/** @import { Bar } from "./charts.js" */

/**
 * @param {string} title
 * @param {Child[]} children
 */
const card = (title, ...children) =>
  h("section", { class: "card" }, h("h2", {}, title), ...children);

/** @param {string} text */
const note = (text) => h("p", { class: "muted small" }, text);

/**
 * @param {Progress} progress
 * @param {import("../home/choices.js").Choices} choices
 * @param {boolean} own whether the game is of the visitor's making
 */
export function ratingCard(progress, choices, own) {
  const { ratings, provisional, rated_games, suggested, next } = progress;
  const last = ratings.at(-1);
  const games = t("progress.ratedGames", { count: rated_games });
  const basis = provisional ? `${games} · ${t("progress.provisional")}` : games;
  const label = t("progress.next.play", { level: levelName(suggested) });
  const look = { class: next === "play" ? "button primary" : "button", "data-key": "play" };
  return card(
    t("progress.rating"),
    last
      ? [
          h("p", { class: "row" }, h("strong", {}, last.rating), h("span", { class: "muted small" }, basis)),
          ratingChart(progress),
        ]
      : h("p", {}, t(own ? "progress.ownGame" : "progress.unrated")),
    h("div", { class: "row actions" }, button(label, () => playLevel(choices, suggested), look)),
  );
}

/**
 * What to say where no mistake is known. Only one who has never lost is sent to a stronger level.
 * @param {Progress} progress
 */
function withoutFocus({ mistakes, ladder, people }) {
  if (!mistakes.games) return t("progress.noGames");
  const [hasLost, top] = [[...ladder, people].some(({ lost }) => lost), ladder[ladder.length - 1]];
  if (hasLost && !mistakes.mistakes) return t("progress.unexplained");
  return t(hasLost || top.drawn || top.won ? "progress.noMistake" : "progress.flawless");
}

/**
 * The one thing to work on, and where.
 * @param {Progress} progress
 * @param {string} variant
 */
export function focusCard(progress, variant) {
  const { mistakes, unreviewed, drills, theme, has_course, next } = progress;
  const { focus } = mistakes;
  const place = focus?.phase === "ending" ? "endings" : focus?.phase === "opening" && "openings";
  const practice = theme
    ? linkButton(`/puzzles/${variant}?theme=${theme}`, t("progress.themed"))
    : place && has_course && linkButton(`/train/${place}/${variant}`, t(`progress.place.${place}`));
  const again = t("progress.next.drills", { count: drills.due });
  return card(
    t("progress.focus"),
    focus
      ? [
          h("h3", {}, t(`progress.topic.${focus.topic}`)),
          h("p", {}, t(`progress.advice.${focus.topic}`)),
          note(t(`progress.share.${focus.phase}`, { count: focus.count, all: focus.of })),
        ]
      : h("p", {}, withoutFocus(progress)),
    unreviewed > 0 && note(t("progress.reviewing", { count: unreviewed })),
    h(
      "div",
      { class: "row actions" },
      next === "course" && linkButton(`/learn/${variant}`, t("progress.next.course"), true),
      drills.due > 0 && linkButton(`/train/mistakes/${variant}`, again, true),
      practice,
    ),
  );
}

/**
 * @param {Progress} progress
 * @param {string} variant
 */
export function places({ has_course }, variant) {
  const paths = {
    mistakes: "/train/mistakes",
    ...(has_course && {
      course: "/learn",
      puzzles: "/puzzles",
      openings: "/train/openings",
      lines: "/train/lines",
      endings: "/train/endings",
    }),
  };
  const links = Object.entries(paths).map(([name, path]) => {
    const words = [h("b", {}, t(`progress.place.${name}`)), note(t(`progress.about.${name}`))];
    return pageLink(`${path}/${variant}`, words, { class: "card" });
  });
  return h("nav", { class: "cards places", "aria-label": t("common.nav.train") }, links);
}

/**
 * @param {Child} name
 * @param {Score} score
 * @returns {Bar}
 */
function scoreBar(name, { won, drawn, lost }) {
  const figure = [
    h("span", { "aria-hidden": "true" }, `${won} · ${drawn} · ${lost}`),
    h("span", { class: "unseen" }, t("progress.score", { won, drawn, lost })),
  ];
  return { name, parts: [[won, "won"], [drawn, "drawn"], [lost, "lost"]], figure };
}

/** @param {Progress} progress */
export function resultsCard({ ladder, people }) {
  const played = (/** @type {Score} */ { won, drawn, lost }) => won + drawn + lost > 0;
  const bars = ladder.filter(played).map((rung) => {
    const mark = h("span", { class: "beaten", role: "img", "aria-label": t("progress.beaten") });
    mark.append(icon("check"));
    return scoreBar([levelName(rung.level), rung.beaten && mark], rung);
  });
  if (played(people)) bars.push(scoreBar(t("progress.people"), people));
  const legend = ["won", "drawn", "lost"].map((tone) =>
    h("span", { class: tone }, t(`progress.result.${tone}`)),
  );
  const title = t("progress.results");
  const key = h("p", { class: "legend row muted small", "aria-hidden": "true" }, legend);
  return bars.length > 0 && card(title, barChart(title, bars), key);
}

/** @param {Progress} progress */
export function mistakesCard({ mistakes: { games, mistakes, proved, phases, topics } }) {
  /**
   * @param {string} title
   * @param {Record<string, number>} counts
   * @param {(name: string) => string} word
   */
  const chart = (title, counts, word) => [
    h("h3", {}, title),
    barChart(
      title,
      Object.entries(counts).map(([name, n]) => ({ name: word(name), parts: [[n, "count"]], figure: n })),
    ),
  ];
  return (
    mistakes > 0 &&
    card(
      t("progress.mistakes"),
      chart(t("progress.byPhase"), phases, (name) => t(`progress.phase.${name}`)),
      chart(t("progress.byTopic"), topics, (name) => t(`progress.topic.${name}`)),
      note(t("progress.basis", { count: games, mistakes, proved })),
    )
  );
}
