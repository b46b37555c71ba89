// Requests to the server.

import { address } from "../elements.js";

const UNREACHABLE = "The server does not answer. It may have been stopped.";

export async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw Object.assign(new Error(UNREACHABLE), { retry: true });
  });
  const reply = await response
    .json()
    .catch(() => ({ error: `The server failed to answer (status ${response.status}).` }));
  if (!reply.error) return reply;
  // The messages are also the commands', which set names in backticks.
  const error = new Error(reply.error.replaceAll("`", ""));
  throw Object.assign(error, { retry: response.status >= 500, unknown: response.headers.has("Dictemb-Unknown") });
}

export const ask = (route, parameters = {}, signal) => request(route + address(parameters), { signal });
