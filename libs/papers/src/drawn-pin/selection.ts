import { misordering, TIME_FUNCTIONS, type Hand } from '@paraph/methods/internals';
import type { Columns } from '@paraph/signal';
import { sffs } from './sffs';
import { BASELINE_FUNCTIONS, functionsOf, similarity } from './similarity';

const FEWEST_WRITERS = 10;
/** As many as the paper's development set has. */
const MOST_WRITERS = 50;
const MOST_FUNCTIONS = 6;
const IMPOSTORS = 6;

/** The time functions that best tell the writers of one digit apart. */
export function selectFunctions(hands: Hand[], digit: number): number[] {
  const writers = hands
    .filter((hand) => hand[digit].length > 1)
    .slice(0, MOST_WRITERS)
    .map((hand) => hand[digit].map(functionsOf));
  if (writers.length < FEWEST_WRITERS) return BASELINE_FUNCTIONS;
  const own = writers.flatMap((drawings) =>
    drawings.flatMap((one, i) => drawings.slice(0, i).map((other) => [one, other])),
  );
  const foreign = writers.flatMap((drawings, writer) =>
    Array.from({ length: IMPOSTORS }, (_, n) => [
      drawings[n % drawings.length],
      writers[(writer + n + 1) % writers.length][1],
    ]),
  );
  return sffs(TIME_FUNCTIONS, MOST_FUNCTIONS, (chosen) => {
    const scores = (pairs: Columns[][]): number[] => pairs.map(([one, other]) => similarity(one, other, chosen));
    return misordering(scores(own), scores(foreign));
  });
}
