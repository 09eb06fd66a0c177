import { decode, encode } from 'cbor-x';
import fc from 'fast-check';
import { drawnPin } from '.';
import { accepts } from '../strictness';
import { syntheticDigitWriter } from '../synthetic/digit-writer';

const PIN = '4071';
const ALL = '0123456789';
const CODE = '8294715';
const seeds = (count, from = 0) => Array.from({ length: count }, (_, n) => from + n);
const drawn = (seed, text, n = 3) => drawnPin.normalise(syntheticDigitWriter(seed).draw(text, n));
const samples = (seed, text) => [0, 1, 2].map((n) => drawn(seed, text, n));
const enrolPin = (seed, text = PIN) => drawnPin.enrol(samples(seed, text), { purpose: 'passcode', text });
const enrolCode = (seed) => drawnPin.enrol(samples(seed, ALL), { purpose: 'code', text: ALL });
const cohort = seeds(10, 100).map((seed) => ({ samples: samples(seed, ALL), text: ALL }));
const trainSite = (writers) => drawnPin.trainSite(writers, () => undefined);
const mapDigits = (capture, change) => ({ ...capture, digits: capture.digits.map((d) => ({ ...d, ...change(d) })) });

describe.each([
  ['a new site', () => undefined],
  ['a trained site', () => trainSite(cohort)],
])('on %s', (_, train) => {
  let models;
  beforeAll(async () => {
    models = { siteModel: await train() };
  });

  it('lets owners in with their PIN, and few who know it', () => {
    const admitted = seeds(6).flatMap((owner) => {
      const { template, refusal } = enrolPin(owner);
      const match = drawnPin.matcher(template, models);
      expect(refusal).toBeUndefined();
      expect(accepts(match(drawn(owner, PIN)), 'passcode', 'standard')).toBe(true);
      return seeds(10, 20).filter((other) => accepts(match(drawn(other, PIN)), 'passcode', 'standard'));
    });
    expect(admitted.length).toBeLessThanOrEqual(2);
  });

  it('lets owners in with the code that was asked for, and nobody else', () => {
    for (const owner of seeds(3)) {
      const match = drawnPin.matcher(enrolCode(owner).template, models);
      expect(accepts(match(drawn(owner, CODE), CODE), 'code', 'standard')).toBe(true);
      for (const other of seeds(5, 20))
        expect(accepts(match(drawn(other, CODE), CODE), 'code', 'standard')).toBe(false);
    }
  });

  it('refuses the owner for any one wrong digit', () => {
    const match = drawnPin.matcher(enrolPin(1).template, models);
    for (const place of seeds(PIN.length)) {
      for (const digit of ALL.replace(PIN[place], '')) {
        expect(match(drawn(1, PIN.slice(0, place) + digit + PIN.slice(place + 1))).score).toBe(0);
      }
    }
  });
});

describe('a PIN', () => {
  const match = drawnPin.matcher(enrolPin(1).template, {});

  it('scores the same whatever text is said to have been asked for', () => {
    expect(match(drawn(1, PIN), '9999').score).toBe(match(drawn(1, PIN)).score);
    expect(match(drawn(1, '9352'), '9352').score).toBe(0);
  });

  it('scores nothing at another length', () => {
    for (const text of ['407', '40711']) expect(match(drawn(1, text)).score).toBe(0);
  });

  it('counts its secret against guessers only, and a birthday for less', () => {
    const secret = (text) => {
      const { score, informedScore } = drawnPin.matcher(enrolPin(1, text).template, {})(drawn(1, text));
      return score - informedScore;
    };
    expect(secret(PIN)).toBeCloseTo(10 * Math.log10(256));
    expect(secret('2407')).toBeCloseTo(10 * Math.log10(64));
  });

  it('scores the same wherever on the screen, and whenever, it is drawn', () => {
    const capture = syntheticDigitWriter(1).draw(PIN, 3);
    const moved = mapDigits(capture, ({ t, x }) => ({ t: t.map((v) => v + 1.7e12), x: x.map((v) => v + 1e9) }));
    expect(match(drawnPin.normalise(moved)).score).toBeCloseTo(match(drawnPin.normalise(capture)).score, 1);
  });

  it('survives a stray tap, and a screen with a third as many samples', () => {
    const capture = syntheticDigitWriter(1).draw(PIN, 3);
    const tapped = mapDigits(capture, ({ t, x, y, stroke }) => ({
      t: [-900, ...t],
      x: [900, ...x],
      y: [900, ...y],
      stroke: [0, ...stroke.map((s) => s + 1)],
    }));
    expect(drawnPin.normalise(tapped)).toEqual(drawnPin.normalise(capture));
    const thin = (column) => column.filter((_, i) => i % 3 === 0);
    const sparse = mapDigits(capture, ({ t, x, y, stroke }) => ({
      t: thin(t),
      x: thin(x),
      y: thin(y),
      stroke: thin(stroke),
    }));
    expect(accepts(match(drawnPin.normalise(sparse)), 'passcode', 'standard')).toBe(true);
  });
});

describe('a code', () => {
  const match = drawnPin.matcher(enrolCode(1).template, {});

  it.each([undefined, '', '8294716', '829471', '82947x5'])('scores nothing when %p was asked for', (asked) => {
    expect(match(drawn(1, CODE), asked).score).toBe(0);
  });

  it('has no secret to count', () => {
    const { score, informedScore } = match(drawn(1, CODE), CODE);
    expect(score).toBe(informedScore);
  });
});

describe('the enrolment gate', () => {
  const refusalOf = (signals, text, purpose = 'passcode') => drawnPin.enrol(signals, { purpose, text }).refusal;

  it('reads the text when none is given', () => {
    const { template, refusal } = drawnPin.enrol(samples(2, PIN), { purpose: 'passcode' });
    expect([template.text, refusal]).toEqual([PIN, undefined]);
  });

  it.each(['1234', '0000', '407'])('refuses the PIN %s', (text) => {
    expect(refusalOf(samples(2, text), text).reason).toBe('too-simple');
  });

  it('refuses a common PIN that is drawn under the name of a good one', () => {
    expect(refusalOf(samples(2, '1234'), '1834').reason).toBe('too-simple');
  });

  it.each(['4031', '407'])('names the sample that spells %s', (text) => {
    expect(refusalOf(samples(2, PIN).with(1, drawn(2, text)), PIN)).toMatchObject({
      reason: 'inconsistent',
      sample: 1,
    });
  });

  it.each(['9352', '93526'])('refuses drawings of %s for another text', (text) => {
    expect(refusalOf(samples(2, text), PIN).reason).toBe('inconsistent');
  });

  it('wants all ten digits for a code', () => {
    expect(refusalOf(samples(2, CODE), CODE, 'code').reason).toBe('too-simple');
  });

  it('takes only digits as text', () => {
    expect(() => refusalOf(samples(2, PIN), '40a1')).toThrow('digits');
  });
});

describe("a site's model", () => {
  it('needs ten people', async () => {
    expect(await trainSite(cohort.slice(0, 9))).toBeUndefined();
  });

  it('has styles only for the digits that enough people have enrolled, read if need be', async () => {
    const { styles } = await trainSite(seeds(12).map((seed) => ({ samples: samples(seed, PIN) })));
    expect(styles.map(({ length }) => length > 0)).toEqual(Array.from(ALL, (digit) => PIN.includes(digit)));
  });

  it('scores the same after storage, as a template does', async () => {
    const kept = { template: enrolCode(1).template, siteModel: await trainSite(cohort) };
    const scoreWith = ({ template, siteModel }) => drawnPin.matcher(template, { siteModel })(drawn(1, CODE), CODE);
    expect(scoreWith(decode(encode(kept))).score).toBe(scoreWith(kept).score);
  });
});

describe('any capture', () => {
  it('is refused as bad, or gets a finite score', () => {
    const value = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.double({ min: -1e15, max: 1e15, noNaN: true }));
    const digit = fc
      .array(fc.tuple(value, value, value, fc.nat(1)), { minLength: 1, maxLength: 30, size: 'max' })
      .map((points) => {
        const [t, x, y, stroke] = [0, 1, 2, 3].map((column) => points.map((point) => point[column]));
        return { kind: 'touch', t, x, y, stroke };
      });
    fc.assert(
      fc.property(digit, (one) => {
        let signal;
        try {
          signal = drawnPin.normalise({ kind: 'digits', digits: [one] });
        } catch (error) {
          expect(error.code).toBe('bad-capture');
          return;
        }
        const { template, strength } = drawnPin.enrol([signal, signal], { purpose: 'passcode' });
        expect(Number.isFinite(strength + drawnPin.matcher(template, {})(signal).score)).toBe(true);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('is told which digit is only a dot', () => {
    const { digits } = syntheticDigitWriter(1).draw(PIN, 0);
    const dot = { kind: 'touch', t: [0, 10, 20, 30], x: [5, 5, 5, 5], y: [5, 5, 5, 5], stroke: [0, 0, 0, 0] };
    expect(() => drawnPin.normalise({ kind: 'digits', digits: digits.with(2, dot) })).toThrow('Digit 3');
  });
});

describe('the reader', () => {
  it('reads writers whom it was not trained on, at any size', () => {
    for (const seed of seeds(10, 5000)) {
      const scale = 10 ** ((seed % 7) - 3);
      const capture = mapDigits(syntheticDigitWriter(seed).draw(ALL, 0), ({ x, y }) => ({
        x: x.map((v) => v * scale),
        y: y.map((v) => v * scale),
      }));
      expect(drawnPin.read(drawnPin.normalise(capture))).toBe(ALL);
    }
  });
});
