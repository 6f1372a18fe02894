// An invitation's link: asking the bot about it, and the form on which a guest gives their name.

import { el, lineForm, setText } from "../common/dom.js";
import { post } from "../common/posting.js";

const MOST_CHARACTERS = 20;

/**
 * @typedef {Record<"heading" | "about" | "label" | "button" | "terms", string>} Words
 *
 * @typedef {object} Answer It has a problem, or a welcome, or a subject and its ticket.
 * @property {string} [problem]
 * @property {Words} [welcome]
 * @property {string} [subject]
 * @property {string} [ticket]
 * @property {string} [language]
 * @property {Record<string, string>} [words] The page's own, since no socket has sent them yet.
 */

/**
 * Read an invitation, or with a name, take its seat.
 * @param {string} code
 * @param {string} [name]
 * @returns {Promise<Answer>}
 */
export function answerInvitation(code, name) {
  return post("invitation", { code, name });
}

/**
 * @param {Words} words
 * @param {(name: string) => Promise<string | undefined>} onJoin Gives any problem to show.
 */
export function invitationScreen(words, onJoin) {
  const input = el("input", { id: "name", maxlength: MOST_CHARACTERS, required: true });
  const join = el("button", { class: "main" }, words.button);
  const why = el("p", { class: "prompt", role: "alert" });
  const form = lineForm(
    input,
    async (name) => {
      if (join.disabled) return;
      join.disabled = true;
      setText(why, (await onJoin(name)) ?? "");
      join.disabled = false;
    },
    join,
  );
  const parts = [
    el("h2", {}, words.heading),
    el("p", {}, words.about),
    el("label", { for: "name" }, words.label),
    form,
    why,
    el("p", {}, el("small", {}, words.terms)),
  ];
  return el("div", { class: "form" }, el("section", {}, ...parts));
}
