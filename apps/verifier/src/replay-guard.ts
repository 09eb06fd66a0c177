import { Injectable } from '@nestjs/common';
import { REMEMBERED_SIGN_INS, TemplatesRepository, TracesRepository, type Traced } from '@paraph/store';
import type { OpenCredential } from './matchers';

@Injectable()
export class ReplayGuard {
  constructor(
    private readonly templates: TemplatesRepository,
    private readonly traces: TracesRepository,
  ) {}

  /**
   * Refuses a signal if any part of it copies an enrolment sample or a recent sign-in, and otherwise remembers it.
   * It is remembered under the next number, which one writer alone can take: whoever loses that race, on this replica
   * or another, catches up and checks again.
   */
  async admit(credential: OpenCredential, signal: unknown): Promise<boolean> {
    const { method, stored } = credential;
    const traces = method.replay.traces(signal);
    const copies = (earlier: Int8Array[]): boolean =>
      traces.some((trace) => earlier.some((other) => method.replay.isCopy(trace, other)));

    if (copies(stored.record.traces)) return false;
    let unchecked = credential.recent;
    let sequence = 0;
    do {
      if (unchecked.some((earlier) => copies(earlier.traces))) return false;
      sequence = (unchecked.at(-1)?.sequence ?? sequence - 1) + 1;
      if (await this.traces.append(stored.credentialId, { sequence, traces })) {
        remember(credential, [{ sequence, traces }]);
        return true;
      }
      unchecked = await this.traces.since(stored.credentialId, sequence);
      remember(credential, unchecked);
    } while (unchecked.length);
    return false;
  }

  /** A gesture that is enrolled anew is often the same one, so what was a replay before must stay one. */
  async handOver(fromId: string, toId: string): Promise<void> {
    const { templates, traces } = this;
    const [earlier, signIns] = await Promise.all([templates.find(fromId), traces.since(fromId, 0)]);
    if (!earlier) return;
    const remembered = [...signIns, earlier.record].slice(-REMEMBERED_SIGN_INS);
    await Promise.all(remembered.map((each, sequence) => traces.append(toId, { sequence, traces: each.traces })));
  }
}

function remember(credential: OpenCredential, signIns: Traced[]): void {
  const latest = credential.recent.at(-1)?.sequence ?? -1;
  const news = signIns.filter(({ sequence }) => sequence > latest);
  credential.recent = [...credential.recent, ...news].slice(-REMEMBERED_SIGN_INS);
}
