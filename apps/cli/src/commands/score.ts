import { createInterface } from 'node:readline';
import { Capture, MethodName, parse, Problem } from '@paraph/contracts';
import { OfflineSite } from '@paraph/evaluation';
import { methodNamed, normalise, type Method } from '@paraph/methods';
import { paperMatcherOf } from '@paraph/papers';
import * as z from 'zod';

const Header = z.object({ method: MethodName, train: z.boolean().default(true) });

/** A capture that is not even well formed is unusable like any other, and does not end the run. */
const MaybeCapture = Capture.optional().catch(undefined);
const Captures = z.array(MaybeCapture);
const day = z.number().nonnegative();
const text = z.string().optional();

const Line = z.union(
  [
    z.object({ verify: z.array(z.string()), capture: MaybeCapture, text }),
    z.object({ use: z.string(), capture: MaybeCapture, day }),
    z.object({ add: z.string(), captures: Captures, day }),
    z.object({ identify: z.int().positive(), capture: MaybeCapture }),
    z.object({ enroll: z.string(), captures: Captures, text }),
    z.object({ cohort: Captures, text }),
    z.object({ read: Capture }),
  ],
  { error: 'expected a cohort, enroll, verify, use, add, identify or read line' },
);

const wellFormed = (captures: (Capture | undefined)[]): Capture[] =>
  captures.filter((capture) => capture !== undefined);

async function answer(line: z.infer<typeof Line>, site: OfflineSite, method: Method): Promise<object | undefined> {
  if ('verify' in line) {
    const verdicts = line.capture ? await site.verify(line.verify, line.capture, line.text) : [];
    return {
      scores: line.verify.map((_, i) => verdicts[i]?.score ?? null),
      informedScores: line.verify.map((_, i) => verdicts[i]?.informedScore ?? null),
      accepted: line.verify.map((_, i) => verdicts[i]?.accepted ?? false),
    };
  }
  if ('use' in line) return { accepted: !!line.capture && (await site.use(line.use, line.capture, line.day)) };
  if ('add' in line) {
    await site.add(line.add, wellFormed(line.captures), line.day);
    return {};
  }
  if ('identify' in line) {
    const found = line.capture && (await site.identify(line.capture, line.identify));
    return { candidates: found?.candidates ?? [], account: found?.account ?? null };
  }
  if ('enroll' in line) {
    const captures = wellFormed(line.captures);
    return { enrolled: site.enrol(line.enroll, captures, line.text) && captures.length === line.captures.length };
  }
  if ('read' in line) return { text: read(method, line.read) };
  site.addToCohort(wellFormed(line.cohort), line.text);
  return undefined;
}

function read(method: Method, capture: Capture): string | null {
  if (!method.read) throw new Problem('bad-request', `The ${method.name} method does not read`);
  try {
    return method.read(normalise(method, capture));
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

export async function score({ matcher }: { matcher: 'paraph' | 'paper' }): Promise<void> {
  let job: { site: OfflineSite; method: Method } | undefined;
  let lineNumber = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    lineNumber++;
    if (!line.trim()) continue;
    try {
      if (job) {
        const result = await answer(parse(Line, JSON.parse(line)), job.site, job.method);
        if (result) console.log(JSON.stringify(result));
      } else {
        const header = parse(Header, JSON.parse(line));
        const method = matcher === 'paper' ? paperMatcherOf(header.method) : methodNamed(header.method);
        job = { method, site: new OfflineSite(method, header) };
      }
    } catch (error) {
      if (!(error instanceof Problem || error instanceof SyntaxError)) throw error;
      throw new Problem('bad-request', `line ${lineNumber}: ${error.message}`);
    }
  }
}
