import type { TestSite } from '../../test/site/site';

interface Options {
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** What it must fail with. */
  refusal?: RegExp;
}

/** Runs `paraph` and gives what it printed. It throws on an unexpected outcome, so that no failure is timed as a success. */
export async function runCommand(
  site: TestSite,
  args: string[],
  { env, input, refusal }: Options = {},
): Promise<string> {
  const { status, stdout, stderr } = await site.cli(args, env, input);
  if (refusal ? status !== 0 && refusal.test(stdout + stderr) : status === 0) return stdout;
  throw new Error(`paraph ${args.join(' ')} ended with ${status}: ${stderr || stdout.slice(0, 500)}`);
}
