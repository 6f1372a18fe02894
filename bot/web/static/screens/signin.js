// Swapping a code for a session, and the screen for someone who has none.

import { instance } from "../common/activity.js";
import { button, el, lineForm } from "../common/dom.js";
import { post } from "../common/posting.js";
import { say } from "../common/words.js";

/** Room for a whole link. */
const MOST_CHARACTERS = 600;

/**
 * @param {string} code
 * @param {boolean} is_typed False for the code that Discord gave an Activity, and true for a link's.
 * @returns {Promise<{subject?: string, ticket?: string, token?: string, problem?: string}>}
 */
export function signIn(code, is_typed) {
  return post("sign-in", { code, instance, is_typed });
}

/**
 * @param {string} problem
 * @param {string} typed What was last typed, so that a slip can be corrected.
 * @param {(code: string) => void} onCode
 * @param {() => void} onRetry Asks Discord again, in an Activity.
 */
export function signInScreen(problem, typed, onCode, onRetry) {
  const input = el("input", { id: "code", maxlength: MOST_CHARACTERS, value: typed });
  input.autocapitalize = "characters";
  const form = lineForm(input, onCode, el("button", { class: "main" }, say("signIn")));
  const why = el("p", { class: "prompt", role: "alert" }, problem);
  const how = instance
    ? button(say("tryAgain"), onRetry)
    : el("p", { hidden: problem.includes(say("openBoard")) }, say("howToSignIn"));
  const label = el("label", { for: "code" }, say("code"));
  return el("div", { class: "form" }, el("section", {}, why, how, label, form));
}
