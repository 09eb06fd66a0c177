/**
 * Tells whether tests can run, given whether this machine has what they need. If not, it prints which tests are skipped
 * and how to get them to run. CI may skip nothing, so there it throws.
 */
export function canRun(tests, isThere, advice) {
  if (isThere) return true;
  if (process.env.CI) throw new Error(`CI may not skip ${tests}: ${advice}`);
  process.stderr.write(`Skipped ${tests}: ${advice}.\n`);
  return false;
}
