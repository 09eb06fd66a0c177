// The start of a shift, when every sign-in is its person's first of the day, and so teaches their account.
import { median } from '@paraph/signal';
import { argon2CpuMs } from './argon2';
import type { Crowd } from './crowd';
import { DAY_MS, Deployment } from './deployment';
import { offerLoad, saturate, type LoadResult } from './load';
import { residentMb } from './processes';
import { Tally } from './tally';
import { progress, type Figures } from './timing';
import type { Writer } from './writers';

const ACCOUNT_AGE_MS = 2 * DAY_MS;
/** The releases take turns at this many sign-ins, so that whatever else slows the machine slows both. */
const TURN_SIGN_INS = 1000;
/** Far below what two cores carry, so that requests seldom meet. */
const QUIET_PER_SECOND = 40;
const QUIET_SECONDS = 10;
const KIOSKS = 200;

type Deployments = [name: string, deployment: Deployment][];

async function inTurns(
  deployments: Deployments,
  kind: string,
  turns: number,
  load: (crowd: Crowd) => Promise<LoadResult>,
): Promise<Figures> {
  progress(`  ${kind} sign-ins`);
  const tallies = deployments.map(([name, deployment]) => ({ name, tally: new Tally(deployment) }));
  let work = async (): Promise<void> => {
    for (let turn = 0; turn < turns; turn++) for (const { tally } of tallies) await tally.takeTurn(load);
  };
  // Each release's costs are counted during the other's turns too, since it puts off some of its writes.
  for (const { tally } of tallies) work = tally.during.bind(tally, work);
  await work();
  return Object.assign({}, ...tallies.map(({ name, tally }) => tally.figures(name + kind))) as Figures;
}

async function measureDay(deployments: Deployments, accounts: number): Promise<Figures> {
  const turns = Math.ceil(accounts / TURN_SIGN_INS);
  const rush = (crowd: Crowd): Promise<LoadResult> => saturate(crowd, Math.floor(accounts / turns));

  const first = await inTurns(deployments, 'first', turns, rush);
  // An account whose first sign-in taught it nothing would learn from a later one. That costs 0.1.0 far more than it does
  // this release, and would flatter it.
  for (const [, { sql }] of deployments) await sql`update templates set updated_at = ${new Date()}`;
  const later = await inTurns(deployments, 'later', turns, rush);
  const quiet = await inTurns(deployments, 'quiet', 2, (crowd) => offerLoad(crowd, QUIET_PER_SECOND, QUIET_SECONDS));

  const [own] = deployments;
  await own[1].crowd.moveToKiosks(KIOSKS);
  return { ...first, ...later, ...quiet, ...(await inTurns([own], 'kiosk', Math.min(turns, 3), rush)) };
}

/** `beside` is a built checkout of another release, which then does the same work in the same run. */
export async function measureRush(
  writerOf: (account: number) => Writer,
  { accounts, beside }: { accounts: number; beside?: string },
): Promise<Figures> {
  const deployments: Deployments = [];
  try {
    for (const checkout of beside ? [undefined, beside] : [undefined]) {
      const deployment = await Deployment.start({ checkout, clockOffsetMs: -ACCOUNT_AGE_MS });
      deployments.push([checkout ? 'beside.' : '', deployment]);
      progress(`  enrolling ${accounts} accounts${checkout ? ` on ${checkout}` : ''}`);
      await deployment.crowd.grow(accounts, writerOf);
      await deployment.untilTrained();
      // Everybody signs in once on the day that they enrol, which also compiles the code.
      await saturate(deployment.crowd, accounts);
      await deployment.site.advanceClock(ACCOUNT_AGE_MS);
    }
    // What enrolment leaves behind would be long gone by the morning, so its removal is no cost of the rush.
    progress('  waiting for expired rows to be removed');
    for (const [, deployment] of deployments) await deployment.untilSwept();
    for (const [, deployment] of deployments) await deployment.checkpoint();
    const [[, { site, crowd }]] = deployments;
    return {
      ...(await measureDay(deployments, accounts)),
      argon2CpuMs: await argon2CpuMs(),
      enrolMs: median(crowd.enrolmentsMs),
      ...Object.fromEntries(Object.entries(residentMb(site)).map(([service, mb]) => [`afterRush.${service}RssMb`, mb])),
    };
  } finally {
    await Promise.all(deployments.map(([, deployment]) => deployment.remove()));
  }
}
