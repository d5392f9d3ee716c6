// Requests to the server. A newer request of one name cancels the older, so the last one wins.

const pending = new Map();
const UNREACHABLE = "The server does not answer. Is `lexicon serve` still running?";

export function cancel(name) {
  pending.get(name)?.abort();
}

/** Gives `{ answer }` or `{ error }`, or nothing if the request was cancelled. */
export async function ask(name, fields = {}) {
  cancel(name);
  pending.set(name, new AbortController());
  const { signal } = pending.get(name);
  let reply;
  try {
    const body = JSON.stringify(fields);
    const response = await fetch(`/page/${name}`, { method: "POST", body, signal });
    const answer = await response.json().catch(() => null);
    const failure = `The server failed, with status ${response.status}. Its log has the cause.`;
    reply = response.ok && answer ? { answer } : { error: answer?.error ?? failure };
  } catch {
    reply = { error: UNREACHABLE };
  }
  return signal.aborted ? null : reply;
}
