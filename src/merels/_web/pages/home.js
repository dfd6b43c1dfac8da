/** /: choose a game and start it. An address with choices in it starts the game at once. */

import * as backend from "../api/backend.js";
import { hrefOf, SERVERLESS } from "../core/addresses.js";
import { checkbox, guarded, nicknameField } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { findVariant } from "../core/variants.js";
import { variantName } from "../core/words.js";
import { lastChoices, requestIn, requestOf } from "../home/choices.js";
import {
  clockField,
  colourField,
  levelField,
  markBeaten,
  opponentField,
  rulesField,
} from "../home/fields.js";
import { gamePicker } from "../home/picker.js";
import { firstRules, presetField } from "../home/presets.js";
import { reviewWhileIdle } from "../progress/background.js";
import { nextStep } from "../progress/steps.js";
import { note as tablesNote } from "../tables/notice.js";

/** @import { SummaryView as Summary } from "../api/schema.js" */

/** @param {Summary[]} games */
function resumeLink([last]) {
  if (!last || last.result || (!last.plies && !last.online)) return null;
  const href = hrefOf(`/game/${last.id}`);
  return h("a", { class: "button", href }, icon("play"), t("home.resume"));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ query, catalogue, signal, setTitle }) {
  const asked = requestIn(query, catalogue);
  if (asked) {
    const game = await backend.createGame(asked);
    signal.throwIfAborted();
    return navigate(`/game/${game.id}`, { replace: true });
  }
  setTitle(t("home.title"));
  const choices = lastChoices(catalogue);
  const fields = h("div", { class: "fields" });
  const step = h("div", { class: "step" });
  const welcome = h("div", { class: "welcome row apart" }, h("h1", {}, t("home.title")), step);
  // The form waits for no backend that has to start first. Starting a game reports one that fails.
  const resumable = backend.listGames(1).then(({ games }) => resumeLink(games), () => null);
  /** @type {Record<string, Promise<import("../api/schema.js").TrainingView | null>>} */
  let known = {};

  /** The one next step, and the levels that are beaten, in the game that is chosen. */
  async function drawProgress() {
    const { variant } = choices;
    known[variant] ??= backend.progress(variant).catch(() => null);
    const [resume, progress] = await Promise.all([resumable, known[variant]]);
    if (variant !== choices.variant) return null;
    fill(step, resume ?? (progress && nextStep(progress, choices)));
    if (progress) markBeaten(fields, progress);
    return progress;
  }

  const drawn = drawProgress().then((progress) => {
    if (progress?.unreviewed) reviewWhileIdle(signal, () => ((known = {}), drawProgress()));
  });
  const [visitor] = SERVERLESS
    ? [{ nickname: "", ranked: false }]
    : await Promise.all([backend.me(), drawn]);
  const notes = h("div", { class: "notes" });
  const presets = h("div", { class: "notes" });
  const nickname = nicknameField(visitor.nickname);
  const submit = h("button", { class: "button primary start" });
  const fold = { open: false };

  function drawNotes() {
    const variant = findVariant(catalogue, choices.variant);
    fill(notes, choices.opponent === "computer" && tablesNote(choices, variant));
    const setRules = (/** @type {Record<string, string>} */ rules) =>
      choose({ rules: { ...choices.rules, [variant.name]: rules } });
    fill(presets, presetField(variant, choices.rules[variant.name], setRules));
  }

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    remember("choices", Object.assign(choices, change));
    drawFields();
  }

  function drawFields() {
    const variant = findVariant(catalogue, choices.variant);
    const { opponent } = choices;
    choices.rules[variant.name] ??= firstRules(variant);
    const href = hrefOf(`/rules/${variant.name}`);
    const rules = h("a", { href, class: "small" }, t("home.learn"));
    const online = [
      nickname,
      checkbox(t("home.listed"), choices.listed, (on) => (choices.listed = on)),
      visitor.ranked && checkbox(t("home.rated"), choices.rated, (on) => (choices.rated = on)),
    ];
    fill(
      fields,
      h("div", { class: "heading" }, h("h2", {}, variantName(variant)), rules),
      presets,
      opponentField(choices, choose),
      opponent === "computer" && levelField(catalogue.levels, choices, choose),
      notes,
      opponent === "online" && h("div", { class: "levels" }, online),
      opponent !== "human" && colourField(choices, choose),
      clockField(variant, choices, choose),
      rulesField(variant, choices, fold),
    );
    submit.textContent = t(opponent === "online" ? "home.invite" : "home.play");
    drawProgress();
  }

  async function start() {
    remember("choices", choices);
    if (choices.opponent === "online" && nickname.value !== visitor.nickname) {
      await backend.changeMe({ nickname: nickname.value });
    }
    const game = await backend.createGame(requestOf(choices));
    await navigate(`/game/${game.id}`);
  }

  drawFields();
  drawNotes();
  return h(
    "form",
    { class: "page home", onsubmit: guarded(start), onchange: drawNotes },
    welcome,
    gamePicker(catalogue.variants, choices.variant, (variant) => choose({ variant })),
    h("div", { class: "card setup" }, fields, submit),
  );
}
