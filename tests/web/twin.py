"""Asks a site's back end in the browser what Python is asked."""

import json

_ASK = """const [queries, withMeaning, done] = arguments;
(async () => {
  const { ask, meaning } = await import(new URL('site/backend.js', location.href));
  if (withMeaning) await meaning.load();
  const replies = [];
  for (const [route, parameters] of queries) {
    const start = performance.now();
    const reply = await ask(route, parameters).catch((error) => ({ error: error.message }));
    replies.push({ ...reply, milliseconds: performance.now() - start });
  }
  return JSON.stringify(replies);
})().then(done, (error) => done(String(error)));"""


def asked(page, queries, meaning=True):
    """`queries` are pairs of a route and its parameters."""
    return json.loads(page.driver.execute_async_script(_ASK, queries, meaning))


def first_words(replies):
    return [next((result["word"] for result in reply.get("results", ())), None) for reply in replies]
