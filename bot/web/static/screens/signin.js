// Swapping a code for a session, and the screen for someone who has none.

import { el, lineForm } from "../common/dom.js";
import { locale, say } from "../common/words.js";

/**
 * @param {string} code A link's, or with `instance`, the one that Discord gave an Activity.
 * @param {string} [instance]
 * @returns {Promise<{subject?: string, token?: string, problem?: string}>}
 */
export async function signIn(code, instance) {
  const body = JSON.stringify({ code, instance, language: locale.chosen ?? navigator.language });
  const answer = await fetch("sign-in", { method: "POST", body });
  if (answer.status >= 500) throw new Error(`The server answered ${answer.status}.`);
  const isJson = answer.headers.get("Content-Type")?.includes("json");
  return isJson ? answer.json() : { problem: await answer.text() };
}

/**
 * @param {string} problem
 * @param {(code: string) => void} onCode
 */
export function signInScreen(problem, onCode) {
  const input = el("input", { id: "code", maxlength: 60, autocapitalize: "characters" });
  const form = lineForm(input, onCode, el("button", { class: "main" }, say("signIn")));
  const why = el("p", { class: "prompt", role: "alert" }, problem);
  const how = el("p", { hidden: problem.includes(say("openBoard")) }, say("howToSignIn"));
  const label = el("label", { for: "code" }, say("code"));
  return el("div", { class: "sheet" }, el("section", {}, why, how, label, form));
}
