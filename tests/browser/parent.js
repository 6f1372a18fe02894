// Stands in for Discord's window round an Activity. It keeps all that the frame says to it.

window.heard = [];
addEventListener("message", ({ data, source }) => {
  window.heard.push(data);
  const [kind, { cmd, nonce }] = data;
  const answer = (body) => source.postMessage([1, body], "*");
  const config = { cdn_host: "cdn.test", api_endpoint: "//api.test", environment: "test" };
  if (kind === 0) answer({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
  else if (window.code) answer({ cmd, nonce, evt: null, data: { code: window.code } });
  else answer({ cmd, nonce, evt: "ERROR", data: { code: 5000, message: "Not allowed" } });
});
