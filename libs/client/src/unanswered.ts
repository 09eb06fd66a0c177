/** The key of the latest request to each address that got no answer, with what that request said. */
const unanswered = new Map<string, { input: string; key: string }>();

/**
 * Sends a request under an idempotency key. If the same request was the last at that address and its answer was lost, it
 * gets the same key again, and the server then repeats its answer and not its work.
 */
export async function sendOnce(
  url: URL,
  { nonce, ...fields }: Record<string, unknown>,
  send: (key: string) => Promise<Response>,
): Promise<Response> {
  const [input, earlier] = [JSON.stringify(fields), unanswered.get(url.href)];
  const key = earlier?.input === input ? earlier.key : crypto.randomUUID();
  try {
    const response = await send(key);
    // A proxy that has lost the gateway's answer says so with such a status.
    if (response.status >= 500) unanswered.set(url.href, { input, key });
    else if (key === earlier?.key) unanswered.delete(url.href);
    return response;
  } catch (error) {
    unanswered.set(url.href, { input, key });
    throw error;
  }
}
