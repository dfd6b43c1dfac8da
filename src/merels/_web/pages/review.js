/** /review/ID, or /review with a line in its query: where a game was won and lost, and why. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { button, iconButton } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate, refresh } from "../core/router.js";
import { pause } from "../core/time.js";
import { variantName } from "../core/words.js";
import { stepper } from "../game/record.js";
import { movesOf, openLine, queryOf, startOf } from "../study/address.js";
import { LineBoard } from "../study/lineBoard.js";
import { Reviewer } from "../study/reviewer.js";
import { playerLines, summarise } from "../study/summary.js";
import { BUILD_POLL, tablesNote } from "../study/verdicts.js";

/** @import { Review } from "../study/types.js" */

/**
 * The last review, so that another language or a look at the analysis board costs no second one.
 * @type {{key: string, review: Review, ply: number} | undefined}
 */
let kept;

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { signal, setTitle } = visit;
  setTitle(t("review.title"));
  const { board, game, variant } = await openLine(visit);
  const [start, moves] = [startOf(board), movesOf(board)];
  const key = queryOf(variant, start, moves);
  const you = game?.you.length === 1 ? game.you[0] : (game?.mine ?? undefined);
  /** @type {Reviewer | undefined} */
  let reviewer;
  const lineBoard = new LineBoard(variant, start, {
    flipped: you === "black",
    onMove: (move) => reviewer?.attempt(move),
  });
  const title = h("h1", {}, t("review.title"));
  const detail = h("p", { class: "note" }, variantName(variant));
  const players = h("ul", { class: "players" });
  const meter = h("progress", { max: 1, "aria-label": t("review.working") });
  const doing = h("p", { role: "status" }, t("review.working"));
  const aside = h("div", { class: "aside" }, h("div", { class: "pane waiting" }, doing, meter));

  async function fetchReview() {
    const review = /** @type {Review} */ ({});
    const hear = (/** @type {any} */ message) => {
      Object.assign(review, message.review, message.tables && { tables: message.tables });
      fill(doing, t(message.preparing ? "study.preparing" : "review.working"));
      if (message.progress) meter.value = message.progress;
    };
    if (game?.result) await backend.reviewGame(game.id, hear, signal);
    else await backend.review({ ...start, moves }, hear, signal);
    return review;
  }

  /**
   * @param {Review} review
   * @param {number} [ply]
   */
  function present(review, ply) {
    const summary = summarise(review, board, you);
    const shown = (reviewer = new Reviewer(lineBoard, review, board, visit));
    fill(title, summary.title);
    fill(detail, summary.detail);
    fill(players, playerLines(review, game));
    const steps = stepper(
      (plies) => shown.step(plies),
      () => lineBoard.flip(),
      signal,
    );
    const notes = visit.query.has("notes") ? `&notes=${visit.query.get("notes")}` : "";
    const analyse = () =>
      navigate(
        game ? `/analysis/${game.id}?ply=${shown.ply}` : `/analysis?${key}${notes}&ply=${shown.ply}`,
      );
    steps.append(iconButton("analysis", t("common.nav.analysis"), analyse));
    const anew = () => {
      reviewer = kept = undefined;
      return refresh();
    };
    const guessed =
      review.values.some(({ exact }) => !exact) && tablesNote(review.tables, lineBoard);
    if (guessed && ["building", "missing", "away"].includes(review.tables)) {
      guessed.classList.add(review.tables);
      guessed.append(" · ", button(t("review.anew"), anew, { class: "plain" }));
    }
    fill(aside, shown.graph.element, shown.list, shown.card, steps, guessed);
    shown.go(ply ?? summary.ply);
    signal.addEventListener("abort", () => reviewer && (kept = { key, review, ply: shown.ply }));
    if (guessed && review.tables === "building") redoOnceBuilt(shown).catch(() => {});
  }

  /**
   * Review again when the tables on their way have come, but never during a line or a second try.
   * @param {Reviewer} shown
   */
  async function redoOnceBuilt(shown) {
    let tables = "building";
    while (tables === "building") {
      await pause(BUILD_POLL);
      await backend.review(start, (message) => (tables = message.tables ?? tables), signal);
    }
    const review = await fetchReview();
    while (!signal.aborted && shown.busy) await pause(BUILD_POLL);
    if (signal.aborted) return;
    reviewer = undefined;
    kept = { key, review, ply: shown.ply };
    await refresh();
  }

  if (kept?.key === key) present(kept.review, kept.ply);
  else {
    lineBoard.present(moves, false);
    fetchReview().then(present, (error) => {
      if (signal.aborted) return;
      const again = button(t("review.anew"), refresh);
      fill(
        aside,
        h("div", { class: "pane waiting" }, h("p", { role: "alert" }, explain(error)), again),
      );
    });
  }
  const header = h("header", {}, title, detail, players);
  return h("div", { class: "study review" }, header, lineBoard.element, aside);
}
