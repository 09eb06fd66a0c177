import { mkdir, stat, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { MethodName, parse, Problem } from '@paraph/contracts';
import { evaluate, methodFor } from '@paraph/evaluation';
import * as z from 'zod';
import type { RecordingOptions } from '../../recording-options';
import { readCorpusFile, type Corpus } from './corpus-file';
import { readCorpusFolder } from './corpus-folder';
import { Progress } from './progress';
import { reportPage } from './report-page';
import { scoresTable } from './scores-table';
import { summary } from './summary';

const wholeNumber = z.coerce.number({ error: 'must be a number' }).int().positive().max(10_000_000);

const Options = z.object({
  out: z.string(),
  json: z.boolean().default(false),
  method: MethodName.optional(),
  samples: wholeNumber.optional(),
  sameContent: z.boolean().default(false),
  trials: wholeNumber,
  season: wholeNumber.optional(),
  cold: z.boolean().default(false),
  paper: z.boolean(),
});

/** The first few say what kind of thing was left out. */
const MOST_NOTES = 20;

function notesOn({ leftOut }: Corpus): string[] {
  const more = leftOut.length - MOST_NOTES;
  return [
    ...leftOut.slice(0, MOST_NOTES).map((cause) => `Left out ${cause}`),
    ...(more > 0 ? [`Left out ${more} more recordings.`] : []),
  ];
}

async function measure(path: string, options: z.infer<typeof Options>, given: RecordingOptions, progress: Progress) {
  const entry = await stat(path).catch(() => undefined);
  if (!entry) throw new Problem('bad-request', `${path}: there is no such file or folder`);

  const corpus = entry.isDirectory()
    ? await readCorpusFolder(path, {
        ...options,
        recording: given,
        onProgress: (share) => progress.show('Reading', share),
      })
    : await readCorpusFile(path);
  // So many failures have a common cause, and figures from the rest would mislead.
  if (corpus.leftOut.length > corpus.takes.length) {
    throw new Problem('bad-capture', `most of the recordings cannot be read; the first is ${corpus.leftOut[0]}`);
  }
  const method = methodFor(corpus.takes, options.method);
  await mkdir(options.out, { recursive: true });

  const { report: figures, trials } = await evaluate(corpus.takes, method, {
    ...options,
    onProgress: (stage, share) => progress.show(stage, share),
  });
  const notes = [...figures.notes, ...corpus.notes, ...notesOn(corpus)];
  return { report: { corpus: basename(resolve(path)), ...figures, notes }, trials };
}

export async function evaluateCorpus(path: string, given: RecordingOptions): Promise<void> {
  const options = parse(Options, given);
  const progress = new Progress();
  const { report, trials } = await measure(path, options, given, progress).finally(() => progress.stop());
  const json = JSON.stringify(report, null, 2);
  const page = join(options.out, 'report.html');
  await writeFile(join(options.out, 'report.json'), `${json}\n`);
  await writeFile(join(options.out, 'scores.csv'), scoresTable(trials));
  await writeFile(page, reportPage(report.corpus, report));
  for (const note of report.notes) console.error(`paraph: ${note}`);
  console.log(options.json ? json : summary(report));
  console.error(`Wrote ${page}, and report.json and scores.csv beside it`);
}
