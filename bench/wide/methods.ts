import type { Capture, MethodName } from '@paraph/contracts';
import { methodNamed, useOf, type Method } from '@paraph/methods';
import { syntheticDigitWriter, syntheticHand, syntheticSliderUser } from '@paraph/methods/synthetic';
import { paperMatcherOf } from '@paraph/papers';
import { range, typicalMs, type Figures } from '../timing';

interface Subject {
  name: MethodName;
  text?: string;
  sample: (person: number, n: number) => Capture;
}

const PIN = '4071';
const LONG_PIN = '4071925';
const [ACCOUNTS, COHORT, ATTEMPTS] = [4, 8, 150];

const drawing = (text: string): Subject => ({
  name: 'drawn-pin',
  text,
  sample: (person, n) => syntheticDigitWriter(person).draw(text, n),
});

const SUBJECTS: Record<string, Subject> = {
  fourDigits: drawing(PIN),
  sevenDigits: drawing(LONG_PIN),
  handGeometry: { name: 'hand-geometry', sample: (person, n) => syntheticHand(person).typing(PIN, n) },
  fingerPoses: {
    name: 'finger-poses',
    sample: (person, n) => syntheticHand(person).posing(['1100', '0000', '1001'], n),
  },
  sliders: { name: 'sliders', sample: (person, n) => syntheticSliderUser(person).sample(n) },
};

function matchMs(method: Method, { text, sample }: Subject): Promise<number> {
  const { samples } = useOf(method, 'passcode');
  const enrolmentOf = (person: number) => range(samples).map((n) => method.normalise(sample(person, n)));
  const cohort = range(COHORT).map((other) => ({ samples: enrolmentOf(ACCOUNTS + other), text }));
  const matchers = range(ACCOUNTS).map((person) => {
    const { template } = method.enrol(enrolmentOf(person), { purpose: 'passcode', text });
    return method.matcher(template, { model: method.train?.(template, cohort) });
  });
  const attempts = range(ACCOUNTS * ATTEMPTS).map((n) => ({
    match: matchers[n % ACCOUNTS],
    capture: sample(n % ACCOUNTS, samples + n),
  }));
  return typicalMs(attempts, ({ match, capture }) => match(method.normalise(capture)));
}

/** From an owner's capture to its score, in process, by Paraph's matcher and by the paper's. */
export async function timeOtherMethods(): Promise<Figures> {
  const figures: Figures = {};
  for (const [key, subject] of Object.entries(SUBJECTS)) {
    const method = methodNamed(subject.name);
    figures[`${key}Ms`] = await matchMs(method, subject);
    figures[`${key}PaperMs`] = await matchMs(paperMatcherOf(method.name), subject);
  }
  return figures;
}
