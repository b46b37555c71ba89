// Requests to the server.

import { address } from "../elements.js";

const UNREACHABLE = "The server does not answer. It may have been stopped.";
const BUILDING = 202;

const announce = (detail) => dispatchEvent(new CustomEvent("dictemb:status", { detail }));

// While the server builds the dictionary again, it answers each second with how far it has got.
export async function request(path, options = {}) {
  const headers = { ...options.headers, Prefer: "wait=1" };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    announce({ building: null, stale: false });
    throw Object.assign(new Error(UNREACHABLE), { retry: true, code: "unreachable" });
  });
  const reply = await response
    .json()
    .catch(() => ({ error: `The server failed to answer (status ${response.status}).` }));
  const building = response.status === BUILDING ? reply.building : null;
  announce({ building, stale: response.headers.has("Dictemb-Stale") });
  if (building) return request(path, options);
  if (!reply.error) return reply;
  // The messages are also the commands', which set names in backticks.
  const error = new Error(reply.error.replaceAll("`", ""));
  throw Object.assign(error, { retry: response.status >= 500, unknown: response.headers.has("Dictemb-Unknown") });
}

export const ask = (route, parameters = {}, signal) => request(route + address(parameters), { signal });
