/** /host: where whoever runs the server keeps order. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { drawFooter } from "../club/footer.js";
import { membersSection } from "../club/members.js";
import { section } from "../club/section.js";
import { button, checkbox, complain, guarded, linkButton, narrowPage, shareLink, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { variantName } from "../core/words.js";
import { saveFile } from "../files/download.js";

/** @import { CatalogueView as Catalogue, ClubView as Club } from "../api/schema.js" */

/** @param {Club} club */
function textsSection(club) {
  const name = h("input", { type: "text", maxlength: 60, value: club.name });
  const [legal, privacy] = [club.legal, club.privacy].map((text) =>
    h("textarea", { rows: 4, maxlength: 5000 }, text),
  );
  const onsubmit = guarded(async () => {
    const texts = { name: name.value, legal: legal.value, privacy: privacy.value };
    await drawFooter(await backend.changeClub(texts));
    toast(t("club.saved"));
  });
  const form = h(
    "form",
    { class: "stack", onsubmit },
    h("label", { class: "stack" }, t("host.name"), name),
    h("label", { class: "stack" }, t("common.legal"), legal),
    h("label", { class: "stack" }, t("common.privacy"), privacy),
    h("div", { class: "row" }, h("button", { class: "button primary" }, t("common.save"))),
  );
  return section(t("host.club"), t("host.clubHow"), form);
}

/** @param {Club} first */
function invitationSection(first) {
  const place = h("div", { class: "stack" });
  let club = first;
  const turn = (/** @type {boolean} */ on) =>
    backend.changeClub({ by_invitation: on }).then((now) => (club = now), complain).then(draw);
  function draw() {
    const { invitation } = club;
    const shown = invitation && [
      h("p", { class: "secret" }, invitation.code),
      shareLink(invitation),
      h("div", { class: "row" }, button(t("host.newCode"), () => turn(true))),
    ];
    fill(place, checkbox(t("host.byInvitation"), invitation !== null, turn), shown);
  }
  draw();
  return section(t("host.invitation"), t("host.invitationHow"), place);
}

/** @param {Catalogue} catalogue */
async function challengesSection({ variants }) {
  const list = h("div", { class: "stack" });
  async function load() {
    const rows = (await backend.lobby()).challenges.map(({ id, players, variant }) => {
      const known = variants.find(({ name }) => name === variant);
      const name = (players.white ?? players.black)?.nickname || t("host.nameless");
      return h(
        "div",
        { class: "row", "data-key": id },
        h("span", { class: "grow" }, h("bdi", {}, name), ` · ${known ? variantName(known) : variant}`),
        button(t("host.remove"), () => backend.removeChallenge(id).then(load)),
      );
    });
    fill(list, rows.length ? rows : h("p", {}, t("club.noChallenges")));
  }
  await load();
  return section(t("club.challenges"), t("host.challengesHow"), list);
}

async function solveSection() {
  if ((await backend.tablesStatus({ variant: "nine" })).complete) return null;
  const link = linkButton("/tables/nine", t("common.nav.tables"));
  return section(t("host.solve"), t("host.solveHow"), h("div", { class: "row" }, link));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, setTitle }) {
  setTitle(t("common.nav.host"));
  if (!(await backend.identify()).host) throw new ApiError("host-only");
  const [club, members, challenges, solve] = await Promise.all([
    backend.club(),
    membersSection(),
    challengesSection(catalogue),
    solveSection(),
  ]);
  const download = async () => saveFile(await backend.downloadServer());
  const copy = h("div", { class: "row" }, button([icon("download"), t("host.download")], download));
  return narrowPage(
    t("common.nav.host"),
    members,
    challenges,
    invitationSection(club),
    textsSection(club),
    section(t("host.backup"), t("host.backupHow"), copy),
    solve,
  );
}
