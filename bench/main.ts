import { methodNamed } from '@paraph/methods';
import { program } from 'commander';
import { measureIdentification } from './identification';
import { timeMatching } from './matching';
import { measureRush } from './rush';
import { measureSeasoned } from './seasoned';
import { timeSignature } from './signature';
import { startSeconds } from './start';
import { progress, type Figures } from './timing';
import { WIDE_PARTS } from './wide';
import { writersOf } from './writers';

const options = program
  .name('npm run bench --')
  .argument('[corpus]', 'a .jsonl.gz corpus to take gestures from, instead of generating them')
  .option('--json', 'print one JSON object')
  .option('--accounts <n>', 'how many take part in the rush; by default more than any cache holds', Number, 6000)
  .option('--beside <folder>', 'a built checkout of another release, to put through the same rush')
  .option('--wide', 'measure all else that people wait for instead')
  .option(
    '--only <part...>',
    `of rush, seasoned, matching, identification, start, ${Object.keys(WIDE_PARTS).join(', ')}`,
  )
  .parse()
  .opts<{ json?: boolean; wide?: boolean; accounts: number; beside?: string; only?: string[] }>();
const writerOf = writersOf(program.args.at(0));

const PARTS: Record<string, () => Promise<Figures>> = {
  rush: () => measureRush(writerOf, options),
  seasoned: measureSeasoned,
  matching: async () => ({
    ...(await timeMatching(methodNamed('signature'), writerOf, 40)),
    ...(await timeSignature(writerOf)),
  }),
  identification: () => measureIdentification(writerOf),
  start: async () => ({ startSeconds: await startSeconds(writerOf) }),
};

const figures: Figures = {};
for (const name of options.only ?? Object.keys(options.wide ? WIDE_PARTS : PARTS)) {
  const measure =
    new Map(Object.entries({ ...PARTS, ...WIDE_PARTS })).get(name) ?? program.error(`No part is called ${name}`);
  progress(`Measuring ${name}`);
  for (const [key, value] of Object.entries(await measure()))
    figures[key] = Number(value.toPrecision(value < 1000 ? 3 : 5));
}
if (options.json) console.log(JSON.stringify(figures));
else console.table(figures);
