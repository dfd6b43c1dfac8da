/** The host's list of members. */

import * as backend from "../api/backend.js";
import { askNickname, button, complain, confirm } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { dateOnly, t } from "../core/i18n.js";
import { recoverySheet } from "./recovery.js";
import { section } from "./section.js";
import { isolated } from "../core/words.js";

/** @import { MemberView as Member } from "../api/schema.js" */

/** @param {Member} member */
const nameOf = ({ nickname }) => (nickname ? isolated(nickname) : t("host.nameless"));

export async function membersSection() {
  const list = h("div", { class: "stack" });
  /** @type {Record<string, string>} the recovery code just issued, by member */
  let issued = {};
  let [search, pages, turn] = ["", 1, 0];

  /**
   * @param {Member} member
   * @param {boolean} own
   */
  function row(member, own) {
    const { id, nickname, suspended } = member;
    const name = nameOf(member);
    /** @type {(question: "erase" | "issue" | "suspend") => Promise<boolean>} */
    const sure = (question) =>
      confirm({
        title: `${t(`host.do.${question}`)}: ${name}`,
        body: t(`host.how.${question}`),
        yes: t(`host.do.${question}`),
        danger: question === "erase",
      });
    const rename = async () => {
      const typed = await askNickname(t("host.rename"), nickname);
      if (typed !== null) await backend.changeMember(id, { nickname: typed });
    };
    const issue = async () => {
      if (await sure("issue")) issued = { [id]: (await backend.issueRecovery(id)).code };
    };
    const suspend = async () => {
      if (suspended || (await sure("suspend"))) {
        await backend.changeMember(id, { suspended: !suspended });
      }
    };
    const erase = async () => (await sure("erase")) && backend.eraseMember(id);
    /** @type {(label: string, act: () => Promise<unknown>, look?: string) => HTMLElement} */
    const action = (label, act, look = "") =>
      button(label, () => act().then(load), { class: `button ${look}` });
    const seen = t("host.seen", { date: dateOnly(member.seen) });
    const facts = [own && t("host.you"), suspended && t("host.suspended"), seen].filter(Boolean);
    const actions = [
      action(t("host.rename"), rename),
      action(t("host.do.issue"), issue),
      !own && action(suspended ? t("host.readmit") : t("host.do.suspend"), suspend),
      !own && action(t("host.do.erase"), erase, "danger"),
    ];
    return h(
      "details",
      { class: "member", "data-key": id, open: opened.has(id), ontoggle: toggled(id) },
      h("summary", {}, h("strong", {}, name), " ", h("span", { class: "note" }, facts.join(" · "))),
      h("div", { class: "stack" }, h("div", { class: "row" }, actions), id in issued && recoverySheet(issued[id], nickname)),
    );
  }

  /** @type {Set<string>} */
  const opened = new Set();
  /** @param {string} id */
  const toggled = (id) => (/** @type {any} */ { target }) =>
    target.open ? opened.add(id) : opened.delete(id);

  async function load() {
    const asked = ++turn;
    /** @type {HTMLElement[]} */
    const rows = [];
    let more = true;
    for (let page = 0; more && page < pages; page++) {
      const found = await backend.listMembers(search, rows.length);
      rows.push(...found.members.map((member) => row(member, member.id === found.you)));
      more = found.more;
    }
    if (asked !== turn) return;
    const next = more && button(t("host.more"), () => (pages++, load()));
    fill(list, rows.length ? h("div", {}, rows) : h("p", { class: "empty" }, t("host.nobody")), next);
  }

  const oninput = (/** @type {any} */ event) => {
    [search, pages] = [event.target.value, 1];
    load().catch(complain);
  };
  const label = t("host.search");
  const field = h("input", { type: "text", maxlength: 24, placeholder: label, "aria-label": label, oninput });
  await load();
  return section(t("host.members"), t("host.membersHow"), field, list);
}
