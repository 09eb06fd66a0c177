import { TestSite } from '../../test/site/site';
import type { Figures } from '../timing';
import { timeAdministration } from './administration';
import { timeApprovals } from './approvals';
import { timeApps } from './apps';
import { timeAudit } from './audit';
import { timeFeed } from './feed';
import { fill } from './filled-site';
import { timeProvisioning } from './provisioning';
import { timePages } from './site-pages';
import { openWard } from './ward';

/** A day's work on a site of 5,000 people, times `scale`, on Postgres and NATS. */
export async function measureSite(scale: number): Promise<Figures> {
  const site = await TestSite.start({ parts: 'real', replicas: { identifier: 0 } });
  try {
    const members = await fill(site, 5000 * scale);
    const ward = await openWard(site, scale);
    return {
      ...(await timeAudit(site, members)),
      ...(await timeFeed(site, scale)),
      ...(await timeAdministration(site, members)),
      ...(await timeApps(ward)),
      ...(await timeApprovals(ward, scale)),
      ...(await timePages(ward, scale)),
      ...(await timeProvisioning(site, members)),
    };
  } finally {
    await site.remove();
  }
}
