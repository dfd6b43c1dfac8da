/** /: choose a game and start it. An address with choices in it starts the game at once. */

import * as backend from "../api/backend.js";
import { lookForTurns, turnLinks } from "../club/turns.js";
import { SERVERLESS } from "../core/addresses.js";
import { checkbox, guarded, linkButton, nicknameField } from "../core/controls.js";
import { assign, fill, h, own } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { remember } from "../core/prefs.js";
import { navigate, refresh } from "../core/router.js";
import { findVariant } from "../core/variants.js";
import { lastChoices, requestIn, requestOf } from "../home/choices.js";
import { opponentField, optionsField } from "../home/fields.js";
import { gamePicker } from "../home/picker.js";
import { strengthField } from "../home/strength.js";
import { reviewWhileIdle } from "../progress/background.js";
import { nextStep } from "../progress/steps.js";
import { imperfectNote } from "../tables/notice.js";

/** @import { TrainingView as Progress } from "../api/schema.js" */

const GAMES_AT_ONCE = 10;
/** A server that the site's builder has named. */
const live = document.documentElement.dataset.server;

/** @type {string | undefined} A nickname is saved with the invitation, and waits here until then. */
let typedName;

/** The unfinished game that was played last. One that was only opened does not count. */
async function unfinishedGame() {
  for (let offset = 0; ; offset += GAMES_AT_ONCE) {
    const { games, more } = await backend.listGames(GAMES_AT_ONCE, offset, { result: "unfinished" });
    const game = games.find(({ plies, online }) => plies || online);
    if (game || !more) return game;
  }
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
  const form = h("form", { class: "page home", onsubmit: guarded(start) });
  const imperfect = own(h("div", { role: "status" }));
  let visitor = { nickname: "", ranked: false };
  /** @type {{id: string} | undefined} */
  let unfinished;
  /** @type {import("../api/schema.js").SummaryView[]} */
  let due = [];
  if (SERVERLESS) {
    const { keptViews } = await import("../offline/firstViews.js");
    unfinished = keptViews().find(({ frames }) => frames.length > 1);
  }
  /** @type {Record<string, Progress | null>} by variant */
  const progress = {};

  /** The form waits for no backend that has to start first. Starting a game reports one that fails. */
  async function loadProgress(variant = choices.variant) {
    progress[variant] ??= null;
    progress[variant] = await backend.progress(variant).catch(() => null);
    draw();
    return progress[variant];
  }

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    remember("choices", Object.assign(choices, change));
    if (!(choices.variant in progress)) loadProgress();
    draw();
    drawImperfect();
  }

  async function drawImperfect() {
    const { variant, opponent, level, rules } = choices;
    const state = JSON.stringify(choices);
    const perfect = opponent === "computer" && level === "perfect";
    const note = perfect && (await imperfectNote(findVariant(catalogue, variant), rules[variant]));
    if (state === JSON.stringify(choices)) fill(imperfect, note);
  }

  function steps() {
    const resume = unfinished && !due.length && linkButton(`/game/${unfinished.id}`, [icon("play"), t("home.resume")]);
    const known = progress[choices.variant];
    return [resume, known && nextStep(known, choices)];
  }

  function invitationFields() {
    const oninput = (/** @type {any} */ event) => (typedName = event.target.value);
    return h(
      "div",
      { class: "inviting" },
      assign(nicknameField(typedName ?? visitor.nickname), { "data-key": "nickname", oninput }),
      checkbox(t("home.listed"), choices.listed, (listed) => choose({ listed })),
      visitor.ranked && checkbox(t("home.rated"), choices.rated, (rated) => choose({ rated })),
    );
  }

  function draw() {
    const variant = findVariant(catalogue, choices.variant);
    const { opponent } = choices;
    const ladder = progress[variant.name]?.ladder ?? [];
    fill(
      form,
      h("div", { class: "welcome" }, h("h1", {}, t("home.title")), h("div", { class: "step" }, steps()), turnLinks(due)),
      gamePicker(catalogue, variant, (name) => choose({ variant: name })),
      h(
        "div",
        { class: "card setup" },
        opponentField(choices, choose),
        opponent === "computer" && strengthField(catalogue.levels, variant, ladder, choices, choose),
        imperfect,
        opponent === "online" && invitationFields(),
        opponent === "link" && h("p", { class: "note elsewhere" }, t("home.linkHow")),
        live && h("a", { class: "button elsewhere", href: live }, icon("people"), t("home.live")),
        optionsField(variant, choices, choose),
        h(
          "button",
          { class: "button primary start" },
          t(opponent === "online" ? "home.invite" : "home.play"),
        ),
      ),
    );
  }

  async function start() {
    remember("choices", choices);
    if (choices.opponent === "online" && typedName !== undefined) {
      await backend.changeMe({ nickname: typedName });
      typedName = undefined;
    }
    const game = await backend.createGame(requestOf(choices));
    await navigate(`/game/${game.id}`);
  }

  // Another device or a backup may have brought a game of the visitor's own.
  backend.ownVariants().then(({ changed }) => (changed && !signal.aborted ? refresh() : undefined), () => {});
  const loaded = unfinishedGame()
    .then((game) => (unfinished = game), () => {})
    .then(() => loadProgress())
    .then((known) => {
      if (known?.unreviewed) reviewWhileIdle(signal, () => loadProgress());
    });
  if (!SERVERLESS) [visitor, due] = await Promise.all([backend.me(), lookForTurns(), loaded]);
  draw();
  drawImperfect();
  return form;
}
