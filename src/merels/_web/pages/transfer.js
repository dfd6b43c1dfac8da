/** /transfer#CODE: become on this device the player of a transfer or recovery code, after reading what that will do. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { here } from "../core/addresses.js";
import { button, checkbox, guarded, linkButton, narrowPage, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { navigate } from "../core/router.js";
import { isolated, variantName } from "../core/words.js";

/** @import { CatalogueView as Catalogue, ClaimPreviewView as TransferPreview } from "../api/schema.js" */

/**
 * What going on will do, a sentence each.
 * @param {TransferPreview} preview
 * @param {Catalogue} catalogue
 */
function consequences({ nickname, merges, games, shared, ratings, progress }, { variants }) {
  const becomes = nickname ? t("club.claim.named", { name: isolated(nickname) }) : t("club.claim.nameless");
  if (!merges) return [becomes, t("club.claim.stays")];
  const merged = ratings.map(({ variant, rating }) => {
    const known = variants.find((other) => other.name === variant);
    const game = known ? variantName(known) : variant;
    return t("club.claim.rating", { game, rating: Math.round(rating) });
  });
  return [
    becomes,
    games > 0 && t("club.claim.games", { count: games }),
    shared > 0 && t("club.claim.shared", { count: shared }),
    ...merged,
    progress > 0 && t("club.claim.progress"),
    t("club.claim.kept"),
  ].filter(Boolean);
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, setTitle }) {
  setTitle(t("club.claimTitle"));
  const field = h("input", {
    type: "text",
    class: "grow",
    required: true,
    autocomplete: "off",
    value: here().fragment,
    "aria-label": t("club.code"),
    placeholder: t("club.code"),
  });
  const form = h(
    "form",
    { class: "row", onsubmit: guarded(lookUp) },
    field,
    h("button", { class: "button primary" }, t("club.lookUp")),
  );
  const told = h("div", { class: "stack", role: "status" }, h("p", {}, t("club.codeHow")));
  const answers = h("div", { class: "row", hidden: true });

  let signOut = true;

  /**
   * @param {string} code
   * @param {boolean} recovers
   */
  async function claim(code, recovers) {
    await (recovers ? backend.recover({ code, sign_out_others: signOut }) : backend.claimTransfer(code));
    await navigate("/profile", { replace: true });
    toast(t("club.claimed"));
  }

  async function lookUp() {
    const code = field.value.replace(/.*#/, "").trim();
    const preview = await backend.previewTransfer(code).catch((error) => {
      fill(told, h("p", {}, explain(error)));
    });
    if (!preview) return;
    if (preview.same) {
      fill(told, h("p", {}, t("club.claim.same")));
      fill(answers, linkButton("/profile", t("common.nav.profile")));
    } else {
      const lines = consequences(preview, catalogue).map((line) => h("li", {}, line));
      const others = preview.recovers && checkbox(t("recovery.signOut"), signOut, (on) => (signOut = on));
      fill(told, h("ul", {}, lines), others, h("p", {}, h("strong", {}, t("club.claimHow"))));
      const go = button(t("club.claim"), () => claim(code, preview.recovers), { class: "button primary" });
      fill(answers, go, linkButton("/profile", t("common.cancel")));
    }
    [form.hidden, answers.hidden] = [true, false];
  }

  if (field.value) await lookUp();
  const card = h("div", { class: "card stack transfer" }, told, form, answers);
  return narrowPage(t("club.claimTitle"), card);
}
