import { methodNamed } from '@paraph/methods';
import { program } from 'commander';
import { argon2PerSecond } from './argon2';
import { measureDeployment } from './deployment';
import { measureIdentification } from './identification';
import { measureLearning } from './learning';
import { timeMatching } from './matching';
import { timeSignature } from './signature';
import { startSeconds } from './start';
import { progress, type Figures } from './timing';
import { WIDE_PARTS } from './wide';
import { writersOf } from './writers';

const options = program
  .name('npm run bench --')
  .argument('[corpus]', 'a .jsonl.gz corpus to take gestures from, instead of generating them')
  .option('--json', 'print one JSON object')
  .option('--accounts <n>', 'how many accounts the load is spread over', Number, 1000)
  .option('--seconds <n>', 'how long each rate is held', Number, 8)
  .option('--wide', 'measure all else that people wait for instead')
  .option(
    '--only <part...>',
    `of matching, deployment, learning, identification, start, ${Object.keys(WIDE_PARTS).join(', ')}`,
  )
  .parse()
  .opts<{ json?: boolean; wide?: boolean; accounts: number; seconds: number; only?: string[] }>();
const writerOf = writersOf(program.args.at(0));

const PARTS: Record<string, () => Promise<Figures>> = {
  matching: async () => ({
    ...(await timeMatching(methodNamed('signature'), writerOf, 40)),
    ...(await timeSignature(writerOf)),
  }),
  deployment: async () => ({
    argon2PerSecond: await argon2PerSecond(4),
    ...(await measureDeployment(writerOf, options.accounts, options.seconds)),
  }),
  learning: () => measureLearning(writerOf),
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
