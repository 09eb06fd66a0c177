import { setTimeout as sleep } from 'node:timers/promises';
import type { TestSite } from '../../test/site/site';
import { Crowd } from '../crowd';
import { offerLoad, waitedMs } from '../load';
import type { Writer } from '../writers';

const SIGN_INS_PER_SECOND = 40;

/** Trains the IDs' model from nothing, and compares sign-ins meanwhile with sign-ins afterwards. */
export async function measureTraining(site: TestSite, writerOf: (account: number) => Writer) {
  const status = async () => (await site.admin.call('getTraining')).siteModels[0];
  const crowd = new Crowd(site);
  try {
    await crowd.grow(20, writerOf);
    await offerLoad(crowd, SIGN_INS_PER_SECOND, 4);
    if ((await status()).state !== 'training') await site.admin.call('startTraining', { id: (await status()).id });
    const during = await offerLoad(crowd, SIGN_INS_PER_SECOND, 8);
    while ((await status()).state !== 'idle') await sleep(500);
    await sleep(1000);
    const after = await offerLoad(crowd, SIGN_INS_PER_SECOND, 8);
    const { lastRun, live } = await status();
    if (!lastRun || !live) throw new Error(`No model went live: ${JSON.stringify(lastRun)}`);
    return {
      modelId: live.id,
      cnnTrainSeconds: lastRun.durationMs / 1000,
      p99GrowthInTraining: waitedMs(during.answers, 0.99) / waitedMs(after.answers, 0.99),
    };
  } finally {
    await crowd.close();
  }
}
