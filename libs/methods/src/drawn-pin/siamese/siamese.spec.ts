import { loadTensorFlow } from '@paraph/neural';
import { seededRandom } from '@paraph/signal';
import { drawnPin } from '..';
import { syntheticDigitWriter } from '../../synthetic/digit-writer';
import { handOf } from '../cohort';
import { studySite } from '../site-model';
import { earnedSay, errorAt, gatherOpinions } from './model-validation';
import { encode, samePersonOdds, sequenceOf } from './network';
import { pairOdds, trainSiamese, untrained } from './training';

const PIN = '4071';
const samples = (seed) => syntheticDigitWriter(seed).samples(PIN).map(drawnPin.normalise);
const hands = Array.from({ length: 40 }, (_, seed) => handOf({ samples: samples(seed), text: PIN }));

describe('the Siamese network', () => {
  it('gives the same odds without TensorFlow.js as with it', async () => {
    const tf = await loadTensorFlow();
    const network = untrained(seededRandom(1));
    const sequences = samples(1)[0].digits.map(sequenceOf);
    const tensors = Object.entries(network).map(([name, { values, shape }]) => [name, tf.tensor(values, shape)]);
    const expected = pairOdds(tf, Object.fromEntries(tensors), sequences).dataSync();
    const encoded = encode(sequences, network);
    const odds = samePersonOdds(encoded.slice(0, 2), encoded.slice(2), network);
    expect(odds).toEqual([expect.closeTo(expected[0], 4), expect.closeTo(expected[1], 4)]);
  });

  it('learns to tell apart people whom it has not seen', async () => {
    const network = await trainSiamese(hands.slice(10), () => undefined, 30);
    const opinions = gatherOpinions(network, hands.slice(0, 10), studySite(hands).styles);
    expect(errorAt(opinions, 1)).toBeLessThan(0.3);
  });

  it('changes the score only by the say that it has', () => {
    const site = studySite(hands);
    const { template } = drawnPin.enrol(samples(1), { purpose: 'passcode', text: PIN });
    const scoreWith = (share, parShift) => {
      const secondOpinion = { network: untrained(seededRandom(1)), share, parShift };
      return drawnPin.matcher(template, { siteModel: { ...site, secondOpinion } })(samples(1)[0]).score;
    };
    expect(scoreWith(0, 0)).toBe(drawnPin.matcher(template, { siteModel: site })(samples(1)[0]).score);
    expect(scoreWith(0.5, 0)).toBeLessThan(scoreWith(0, 0));
    expect(scoreWith(0, 1)).toBeLessThan(scoreWith(0, 0));
  });
});

describe("the network's say", () => {
  function opinions(merit) {
    const { normal } = seededRandom(1);
    return Array.from({ length: 1000 }, (_, n) => {
      const genuine = n % 4 === 0;
      return { genuine, evidence: 2 * genuine + normal(), odds: merit * genuine + normal() };
    });
  }

  it('is earned by lowering the error', () => expect(earnedSay(opinions(2)).share).toBe(0.5));
  it('is not earned by noise', () => expect(earnedSay(opinions(0))).toBeUndefined());
  it('is not earned without trials', () => expect(earnedSay([])).toBeUndefined());
});
