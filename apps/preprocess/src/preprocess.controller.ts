import { Controller } from '@nestjs/common';
import { Problem, type Capture, type Message, type MethodName, type Reply } from '@paraph/contracts';
import { methodNamed, normalise } from '@paraph/methods';
import { Answer, Bus, type Trace } from '@paraph/service';

const signalOf = (method: MethodName, capture: Capture): unknown => normalise(methodNamed(method), capture);

/** Turns captures into signals and hands them on. It knows nothing of accounts, so neither do its refusals. */
@Controller()
export class PreprocessController {
  constructor(private readonly bus: Bus) {}

  @Answer('preprocess.verify')
  verify({ claims, ...verification }: Message<'preprocess.verify'>, trace: Trace): Promise<Reply<'preprocess.verify'>> {
    const normalised = claims.map(({ capture, ...claim }, gesture) => {
      try {
        return { signal: signalOf(claim.method, capture), ...claim };
      } catch (error) {
        throw error instanceof Problem ? error.with({ gesture }) : error;
      }
    });
    return this.bus.request('verifier.verify', { claims: normalised, ...verification }, trace);
  }

  @Answer('preprocess.identify')
  identify(
    { capture, ...search }: Message<'preprocess.identify'>,
    trace: Trace,
  ): Promise<Reply<'preprocess.identify'>> {
    return this.bus.request('identifier.identify', { ...search, signal: signalOf(search.method, capture) }, trace);
  }

  @Answer('preprocess.normalise')
  normalise({ method, capture }: Message<'preprocess.normalise'>): Reply<'preprocess.normalise'> {
    return { signal: signalOf(method, capture) };
  }

  @Answer('preprocess.ping')
  ping(): Promise<Reply<'preprocess.ping'>> {
    return this.bus.request('verifier.ping', {});
  }
}
