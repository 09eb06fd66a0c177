interface Subset {
  members: number[];
  error: number;
}

/**
 * Sequential forward floating search (Pudil, Novovičová and Kittler, 1994): adds the best feature, then drops any for as
 * long as that beats the best smaller subset so far. Returns the subset of least error, of `most` features at most.
 */
export function sffs(features: number, most: number, errorOf: (members: number[]) => number): number[] {
  const known = new Map<string, Subset>();
  function bestOf(candidates: number[][]): Subset {
    const subsets = candidates.map((members) => {
      const subset = known.get(members.join()) ?? { members, error: errorOf(members) };
      known.set(members.join(), subset);
      return subset;
    });
    return subsets.reduce((best, subset) => (subset.error < best.error ? subset : best));
  }

  const all = [...Array(features).keys()];
  const bestBySize: Subset[] = [{ members: [], error: Infinity }];
  for (let size = 0; size < most;) {
    const { members } = bestBySize[size++];
    const unused = all.filter((feature) => !members.includes(feature));
    const larger = bestOf(
      unused.map((added) => all.filter((feature) => feature === added || members.includes(feature))),
    );
    if (larger.error < (bestBySize.at(size)?.error ?? Infinity)) bestBySize[size] = larger;
    while (size > 2) {
      const current = bestBySize[size].members;
      const smaller = bestOf(current.map((dropped) => current.filter((feature) => feature !== dropped)));
      if (smaller.error >= bestBySize[size - 1].error) break;
      bestBySize[--size] = smaller;
    }
  }
  return bestBySize.reduce((best, subset) => (subset.error < best.error ? subset : best)).members;
}
