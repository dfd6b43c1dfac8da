/** /tournaments: join one by its code, find one's own, or open a new one. */

import * as backend from "../api/backend.js";
import { checkbox, dropdown, fieldset, guarded, narrowPage, pageLink, segments, titledCard } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { findVariant } from "../core/variants.js";
import { variantChoices } from "../core/words.js";
import { lastChoices, requestOf } from "../home/choices.js";
import { clockField, rulesField } from "../home/fields.js";
import { tournamentName } from "../tournament/words.js";

/** @import { CatalogueView as Catalogue, TournamentSummaryView as Summary } from "../api/schema.js" */

const SYSTEMS = ["swiss", "round-robin", "league"];

function codeForm() {
  const label = t("tournament.code");
  const typed = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  const field = h("input", {
    type: "text",
    class: "grow",
    required: true,
    placeholder: label,
    "aria-label": label,
    ...typed,
  });
  const open = async () =>
    navigate(`/t/${(await backend.getTournament(field.value.replace(/.*\/(?=.)/, ""))).code}`);
  return h(
    "form",
    { class: "card stack", onsubmit: guarded(open) },
    h("h2", {}, t("tournament.haveCode")),
    h(
      "div",
      { class: "row" },
      field,
      h("button", { class: "button primary" }, t("tournament.find")),
    ),
  );
}

/** @param {Catalogue} catalogue */
function newForm(catalogue) {
  // A lesson has a fixed length, which only a total time can keep.
  const choices = { ...lastChoices(catalogue), opponent: "online", clock: "total", minutes: 3, increment: 2 };
  const wish = { system: "swiss", games_a_round: 1, analysis: false };
  const name = h("input", {
    type: "text",
    maxlength: 24,
    placeholder: t("tournament.name"),
    "aria-label": t("tournament.name"),
  });
  const rounds = h("input", {
    type: "number",
    name: "rounds",
    min: 1,
    max: catalogue.limits.swiss_rounds,
    value: 4,
    required: true,
  });
  const fields = h("div", { class: "fields" });

  /** @param {Partial<typeof choices>} change */
  function choose(change) {
    const variant = findVariant(catalogue, Object.assign(choices, change).variant);
    const pick = (/** @type {any} */ event) => choose({ variant: event.target.value });
    /** @type {[string, string][]} */
    const systems = SYSTEMS.map((system) => [system, t(`tournament.system.${system}`)]);
    const swiss = wish.system === "swiss";
    fill(
      fields,
      name,
      dropdown({ "aria-label": t("home.game"), "data-key": "game", onchange: pick }, variantChoices(catalogue.variants), variant.name),
      fieldset(
        t("tournament.pairing"),
        segments("system", systems, wish.system, (system) => {
          wish.system = system;
          choose(system === "league" ? { clock: "days" } : {});
        }),
        h(
          "div",
          { class: "amounts" },
          swiss && h("label", { class: "amount" }, rounds, t("tournament.rounds")),
          h(
            "p",
            { class: "note grow" },
            t(`tournament.about.${wish.system}`, {
              most: catalogue.limits[swiss ? "swiss_players" : "round_robin_players"],
            }),
          ),
        ),
      ),
      clockField(variant, choices, choose),
      h(
        "div",
        {},
        checkbox(
          t("tournament.twoGames"),
          wish.games_a_round === 2,
          (on) => (wish.games_a_round = on ? 2 : 1),
        ),
        wish.system !== "league" &&
          checkbox(t("tournament.analysis"), wish.analysis, (on) => (wish.analysis = on)),
      ),
      rulesField(variant, choices, choose),
    );
  }

  async function create() {
    const { variant, rules, clock } = requestOf(choices);
    const [swiss, league] = [wish.system === "swiss", wish.system === "league"];
    const made = await backend.createTournament({
      games_a_round: wish.games_a_round,
      system: swiss ? "swiss" : "round-robin",
      league,
      analysis: wish.analysis || league,
      variant,
      rules,
      clock,
      rounds: swiss ? rounds.valueAsNumber : null,
      name: name.value,
    });
    await navigate(`/t/${made.code}`);
  }

  choose({});
  const submit = h("button", { class: "button primary" }, t("tournament.create"));
  return h(
    "form",
    { class: "card stack", onsubmit: guarded(create) },
    h("h2", {}, t("tournament.new")),
    fields,
    submit,
  );
}

/**
 * @param {string} title
 * @param {Summary[]} tournaments
 */
function listCard(title, tournaments) {
  const lines = tournaments.map((one) =>
    h(
      "li",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        pageLink(`/t/${one.code}`, h("bdi", {}, tournamentName(one))),
        h("p", { class: "note" }, dateTime(one.created)),
      ),
      h(
        "span",
        { class: one.status === "over" ? "tag" : "tag live" },
        t(`tournament.status.${one.status}`),
      ),
    ),
  );
  const list = h("ul", { class: "stack" }, lines);
  return lines.length > 0 && titledCard(title, list);
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, setTitle }) {
  setTitle(t("common.nav.tournaments"));
  const { tournaments, others } = await backend.listTournaments();
  return narrowPage(
    t("common.nav.tournaments"),
    codeForm(),
    listCard(t("tournament.mine"), tournaments),
    newForm(catalogue),
    listCard(t("tournament.others"), others),
  );
}
