import { Injectable } from '@nestjs/common';
import { Problem, type Message, type Reply } from '@paraph/contracts';
import { accepts, isCopy, methodNamed, pinStrength, taught, useOf, type Method, type Refusal } from '@paraph/methods';
import { TemplatesRepository, Vault, type TemplateWithLessons } from '@paraph/store';
import { ReplayGuard } from './replay-guard';
import { Templates } from './templates';
import { hashPin } from './typed-pin';

@Injectable()
export class Enrolments {
  constructor(
    private readonly repository: TemplatesRepository,
    private readonly templates: Templates,
    private readonly vault: Vault,
    private readonly replays: ReplayGuard,
  ) {}

  async enrol(request: Message<'verifier.enrol'>): Promise<Reply<'verifier.enrol'>> {
    const { credentialId, purpose, signals, pin } = request;
    const method = methodNamed(request.method);
    const use = useOf(method, purpose);
    const earlier = request.addTo ? (await this.templates.get(request.addTo)).record : undefined;
    const text = request.text ?? earlier?.text;
    const kept = earlier ? method.samplesOf(earlier.template).slice(0, Math.max(0, use.samples - signals.length)) : [];
    const samples = [...signals, ...kept];

    if (samples.length < use.samples) {
      throw new Problem('bad-request', `captures: ${method.name} takes ${use.samples} samples, not ${samples.length}`);
    }
    if (use.typedPin) refuseWeakPin(pin);
    refuseRepeatedSample(method, signals);
    const { template, strength, refusal } = method.enrol(samples, { purpose, text });
    if (refusal) throw problemOf(refusal);
    for (const id of request.unlike) {
      const other = await this.templates.find(id);
      if (other) refuseLikeness(other, signals);
    }

    const pinHash = use.typedPin && pin ? hashPin(this.vault, credentialId, pin) : undefined;
    await this.repository.add(credentialId, method.format, { template, text, pinHash });
    await this.replays.rememberEnrolment(credentialId);
    return { strength };
  }

  async export(credentialId: string): Promise<Reply<'verifier.export'>> {
    const { method, format, record, lessons } = await this.templates.get(credentialId);
    return { format, samples: asJson(methodNamed(method).samplesOf(record.template)), learnt: asJson(lessons) };
  }
}

const problemOf = ({ advice, ...facts }: Refusal): Problem => new Problem('enrolment-refused', advice, facts);

function asJson(values: unknown[]): unknown[] {
  const text = JSON.stringify(values, (_, value: unknown) =>
    ArrayBuffer.isView(value) ? [...(value as Float32Array)] : value,
  );
  return JSON.parse(text) as unknown[];
}

function refuseWeakPin(pin = ''): void {
  const { fault } = pinStrength(pin);
  if (fault) throw problemOf({ reason: 'too-simple', ...fault });
}

/** One recording given twice would make its writer look far steadier than they are. */
function refuseRepeatedSample(method: Method, signals: unknown[]): void {
  const traces = signals.map((signal) => method.replay.traceOf(signal));
  const sample = traces.findIndex((trace, i) => isCopy(method, trace, traces.slice(0, i)));
  if (sample < 0) return;
  const advice = 'This sample is a copy of an earlier one. Make each sample anew.';
  throw new Problem('enrolment-refused', advice, { reason: 'repeated-sample', sample, messageId: 'sample-repeated' });
}

/** An ID is no secret, so a passcode that resembles it is none either. */
function refuseLikeness(other: TemplateWithLessons, signals: unknown[]): void {
  const method = methodNamed(other.method);
  const match = method.matcher(taught(method, other.record.template, other.lessons), {});
  if (!signals.some((signal) => accepts(match(signal), 'id', 'standard'))) return;
  const advice = 'Your passcode and your ID are too alike. Others can see your ID, so write something quite different.';
  throw new Problem('enrolment-refused', advice, { reason: 'like-own-gesture', messageId: 'passcode-like-id' });
}
