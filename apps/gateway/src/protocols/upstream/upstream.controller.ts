import { Controller, Inject } from '@nestjs/common';
import { Problem, type Input, type Output } from '@paraph/contracts';
import { SETTINGS, type Settings } from '@paraph/service';
import { Vault } from '@paraph/store';
import type { IssuedTicket } from '../../authenticators/tickets/tickets';
import type { Stranger } from '../../http/callers';
import { Endpoint } from '../../http/endpoint';
import { RateLimits } from '../../rate-limits/rate-limits';
import { addressBucket } from '../../rate-limits/rules';
import { Site } from '../../site/site';
import { UpstreamAccounts } from './accounts';
import { flowOf, newFlowSecret } from './flow';
import type { Provider } from './provider';
import { upstreamSettings } from './upstream-settings';

/** A sign-in at the company's provider earns an invitation, by which the person binds their device and enrols. */
@Controller()
export class UpstreamController {
  private readonly upstream;
  private loaded?: Provider;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly vault: Vault,
    private readonly site: Site,
    private readonly limits: RateLimits,
    private readonly accounts: UpstreamAccounts,
  ) {
    this.upstream = upstreamSettings(settings);
  }

  @Endpoint('beginUpstream')
  async begin(): Promise<Output<'beginUpstream'>> {
    const [provider, flow] = [await this.provider(), newFlowSecret()];
    return { flow, url: await provider.signInUrl(flowOf(this.vault, flow)) };
  }

  @Endpoint('finishUpstream')
  async finish({ flow: secret, answer }: Input<'finishUpstream'>, { address }: Stranger): Promise<IssuedTicket> {
    const [provider, flow] = [await this.provider(), flowOf(this.vault, secret)];
    const reservation = { nonce: flow.once, bucket: addressBucket(address) };
    const vouched = await this.limits.attempt(reservation, () => provider.redeem(flow, answer));
    if (vouched instanceof Problem) throw vouched;
    await this.limits.giveBack(reservation);
    return this.accounts.invite(vouched);
  }

  /** Loaded at its first use, so that start-up waits neither for the library nor for the provider. */
  private async provider(): Promise<Provider> {
    if (!this.upstream)
      throw new Problem('not-found', 'This site has no upstream provider; see PARAPH_UPSTREAM_ISSUER');
    const { Provider } = await import('./provider');
    return (this.loaded ??= new Provider(this.upstream, `${this.site.publicUrl}/upstream`));
  }
}
