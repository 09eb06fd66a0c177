const LONGEST_NOTICE_MS = 30 * 24 * 3600_000;

/** Whether an API token is in its last 30 days or, if it is a short-lived one, in the last quarter of its life. */
export function expiresSoon({ createdAt, expiresAt }: { createdAt: Date; expiresAt: Date | null }): boolean {
  if (!expiresAt) return false;
  const leftMs = expiresAt.getTime() - Date.now();
  return leftMs > 0 && leftMs < Math.min(LONGEST_NOTICE_MS, (expiresAt.getTime() - createdAt.getTime()) / 4);
}
