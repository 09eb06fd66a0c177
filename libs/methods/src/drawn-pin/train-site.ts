import type { Writer } from '../method';
import { handOf } from './cohort';
import type { DrawnDigits } from './ink';
import { earnedSay, gatherOpinions } from './siamese/model-validation';
import { trainSiamese } from './siamese/training';
import { studySite, type SiteModel } from './site-model';

/** The paper trains its network on 50 people who each drew ten digits. Half as many again are needed to try it on. */
const FEWEST_DIGITS_FOR_NETWORK = 750;
const HELD_OUT_ONE_IN = 3;

export async function trainSite(
  writers: Writer<DrawnDigits>[],
  onProgress: (share: number) => void,
): Promise<SiteModel | undefined> {
  const hands = writers.map(handOf);
  const site = studySite(hands);
  if (!site || hands.flat().filter(({ length }) => length > 1).length < FEWEST_DIGITS_FOR_NETWORK) return site;

  const network = await trainSiamese(
    hands.filter((_, n) => n % HELD_OUT_ONE_IN > 0),
    onProgress,
  );
  const heldOut = hands.filter((_, n) => n % HELD_OUT_ONE_IN === 0);
  const say = earnedSay(gatherOpinions(network, heldOut, site.styles));
  return say ? { ...site, secondOpinion: { network, ...say } } : site;
}
