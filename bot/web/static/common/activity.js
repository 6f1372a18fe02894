// Inside Discord: the two messages of its Embedded App protocol that signing in needs.

const HANDSHAKE = 0;
const FRAME = 1;
const CLOSE = 2;
const READY_MS = 10_000;
/** The first time, Discord asks the member for their consent. */
const CONSENT_MS = 300_000;

const query = new URLSearchParams(location.search);

let isReady = false;

/** Which running Activity this page is in, or null in an ordinary tab. */
export const instance =
  window.parent !== window && query.has("frame_id") ? query.get("instance_id") || null : null;

/**
 * Ask Discord for a code that proves to the bot who the member is.
 * @param {string} application
 * @returns {Promise<string>}
 */
export async function authorize(application) {
  const frame_id = query.get("frame_id");
  const hello = { v: 1, encoding: "json", client_id: application, frame_id };
  if (!isReady) await exchange([HANDSHAKE, hello], (body) => body.evt === "READY", READY_MS);
  isReady = true;
  const nonce = crypto.randomUUID();
  const args = {
    client_id: application,
    response_type: "code",
    state: "",
    prompt: "none",
    scope: ["identify"],
  };
  const answer = await exchange(
    [FRAME, { cmd: "AUTHORIZE", args, nonce }],
    (body) => body.nonce === nonce,
    CONSENT_MS,
  );
  return answer.data.code;
}

/**
 * Send a message to the window round this one, and wait for its answer.
 * @param {[number, object]} message
 * @param {(body: any) => boolean} isAnswer
 * @param {number} timeoutMs
 * @returns {Promise<any>}
 */
function exchange(message, isAnswer, timeoutMs) {
  const parent = window.parent.opener ?? window.parent;
  const signal = AbortSignal.timeout(timeoutMs);
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject);
    // On phones the app injects its messages, so their source can't be checked. Nothing rests on
    // it: an Activity uses no cookie, and the bot checks the code with Discord.
    const listen = (/** @type {MessageEvent} */ { data }) => {
      const [kind, body] = Array.isArray(data) ? data : [];
      if (kind === CLOSE || (kind === FRAME && body?.evt === "ERROR"))
        reject(new Error("Refused."));
      else if (kind === FRAME && body && isAnswer(body)) resolve(body);
    };
    window.addEventListener("message", listen, { signal });
    parent.postMessage(message, document.referrer || "*");
  });
}
