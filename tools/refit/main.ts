import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { format, resolveConfig } from 'prettier';
import { fingerPosesFitter } from './finger-poses';
import { drawnPinMatcher } from './drawn-pin/matcher';
import { digitReader } from './drawn-pin/reader';
import { digitStyles } from './drawn-pin/styles';
import { unlessTooLittle, type Fitter } from './fitter';
import { signatureFitter } from './signature';
import { handGeometryFitter, slidersFitter } from './traits';

const FITTERS: Record<string, Fitter> = {
  signature: signatureFitter,
  'digit-reader': digitReader,
  'digit-styles': digitStyles,
  'drawn-pin': drawnPinMatcher,
  'hand-geometry': handGeometryFitter,
  'finger-poses': fingerPosesFitter,
  sliders: slidersFitter,
};

const rounded = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(4)) : value;

async function refit(folder: string, methods: string[]): Promise<void> {
  if (!existsSync(folder)) program.error(`There is no folder ${folder}`);
  const chosen = Object.entries(FITTERS).filter(([method]) => !methods.length || methods.includes(method));
  let refitted = 0;
  for (const [method, fitter] of chosen) {
    console.error(`Fitting ${method}`);
    const constants = await unlessTooLittle(method, () => fitter.fit(folder));
    if (!constants) continue;
    const filepath = join(import.meta.dirname, '../..', fitter.file);
    const json = JSON.stringify(constants, rounded);
    writeFileSync(filepath, await format(json, { ...(await resolveConfig(filepath)), filepath }));
    console.log(`Wrote ${fitter.file}`);
    refitted++;
  }
  if (refitted < (methods.length ? chosen.length : 1))
    program.error(
      `${folder} has too little data. docs/evidence/error-rates.md names the corpora that each method needs.`,
    );
}

await program
  .name('npm run refit --')
  .description(
    'Refits the constants that the folder has data for, and measures each method on writers who were held out',
  )
  .argument('<folder>', 'holds the corpora, as NAME.jsonl.gz')
  .addArgument(new Argument('[methods...]', 'all by default').choices(Object.keys(FITTERS)))
  .action(refit)
  .parseAsync();
