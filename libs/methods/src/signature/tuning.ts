/** The numbers that were chosen by experiment. Those that are fitted stand in fitted.json. */

export const PREPROCESS = {
  rateHz: 100,
  /** Above the paper's 10 Hz, because fine shake tells an owner from a forger. */
  cutoffHz: 14,
  longestGapMs: 200,
  idleShare: 0.04,
  leastFrames: 48,
  mostFrames: 400,
  /** Frames times columns, which keeps the five samples of a template within 15 kB. */
  mostValues: 1500,
};

/** The common time line on which a probe meets a template. */
export const TIME_LINE = { rateHz: 70, leastFrames: 80, mostFrames: 256, mostImuFrames: 200, windows: 24 };

export const ALIGNMENT = { band: 0.25, penalty: 0.1 };

/** The coarse search for a gesture among stray movement. */
export const SEARCH = {
  frameMs: 40,
  leastFrames: 32,
  mostFrames: 80,
  band: 0.5,
  penalty: 0.15,
  /** The cost of leaving a frame out: more than an owner's frames differ, and less than unrelated ones do. */
  skip: 0.5,
  /** Enrolment samples agree while their directions differ by less than this. */
  agreement: 0.6,
  /** A probe is cut and turned only if that brings it this much closer, since it also helps impostors. */
  leastGain: 0.15,
  /** Less than this turn, in radians, and this cut is not worth trying. */
  leastAngle: 0.12,
  leastCut: 0.02,
};

export const TEMPLATE = {
  /** Each enrolment sample counts this much more than the one before: people settle as they repeat. */
  recency: 0.2,
};

export const CUES = {
  /** Five samples say little about a window's steadiness, so it is drawn towards the mean with this weight. */
  steadinessPrior: 0.5,
  /** The same for the usual gap of a single channel, which also has a floor. */
  gapPrior: 0.25,
  leastGap: 0.02,
  /** For the same reason, these are added to the spread of each measure of style. */
  traitSpread: 0.05,
  octaveSpread: 0.1,
  /** Beyond this many radians a turn costs no more, so that an owner may face any way. */
  mostAngle: 0.6,
  /** A short signature's winding. A cut counts for more in a simpler gesture, up to `mostCutFactor` times. */
  usualWinding: 33,
  mostCutFactor: 5,
};

/**
 * Guessers come close to a simple gesture far more often than a regression, which heeds the bulk of them, would have it.
 * So the evidence loses `weight` for each factor of e by which the winding falls short, which brings the tails together.
 */
export const SIMPLICITY = {
  air: { belowWinding: 40, weight: 1 },
  touch: { belowWinding: 20, weight: 4 },
  imu: { belowWinding: 20, weight: 0 },
  accelerometer: { belowWinding: 20, weight: 0 },
};

/**
 * The mean of very unlike samples is a blur, which anything resembles a little. So beyond the unsteadiness of nearly all
 * real writers, the evidence against a guesser loses `weight` for each unit more.
 */
export const BLUR = { aboveUnsteadiness: { air: -1, touch: -1.4, imu: -0.75, accelerometer: -0.95 }, weight: 20 };

export const FUSION = { contentWeight: 0.6 };

export const GATE = {
  /** A circle winds 6, a single letter about 9, and a signature 20 to 80. */
  leastWinding: { passcode: 13, id: 8 },
  /** The ends of the strength meter. */
  weakWinding: 8,
  strongWinding: 50,
  /** Repeats of one gesture stay below this, and different gestures nearly always exceed it. */
  widestRift: { air: 0.5, touch: 0.36, imu: 0.6, accelerometer: 0.6 },
  /** Two words with letters in common lie closer than that, but still fall into groups. This is a share of `widestRift`. */
  mostExcessShare: 0.44,
};

export const ENSEMBLE = {
  members: 32,
  windowsEach: 6,
  augmented: 15,
  cost: 0.4,
  epochs: 6,
  mostNegatives: 32,
};

export const LEARNING = {
  /** More lessons lowered no error rate, and these keep an account under 80 kB. */
  capacity: 5,
  /** Frames times channels. A longer gesture is kept at a lower rate. */
  mostValues: 3300,
  /** Each lesson counts this much more than the one before, and the oldest this much more than an enrolment sample. */
  recency: 0.5,
  /** Two samples differ by about 1.4 times as much as each differs from their mean. */
  styleChangeShare: 0.7,
};
