import type { Capture, CaptureKind, MethodName, Purpose, Wording } from '@paraph/contracts';

/**
 * All that the flows know of a way to sign in.
 *
 * Signals, templates and models are plain data (objects, lists, numbers, strings, typed arrays): they cross the bus
 * and are stored as CBOR. Every function is deterministic.
 */
export interface Method<Signal = unknown, Template = unknown, Model = unknown, SiteModel = unknown, Lesson = unknown> {
  readonly name: MethodName;
  readonly kinds: readonly CaptureKind[];
  /** The version of the stored form of its templates and lessons. */
  readonly format: number;
  /** The same for its models. A model of another version is not used. */
  readonly modelFormat: number;
  readonly uses: Partial<Record<Purpose, Use>>;

  /** Throws a `bad-capture` problem, on the evidence of the capture alone. */
  normalise(capture: Capture): Signal;
  /** Builds a template even from samples that the gate refuses, so that they can be measured. */
  enrol(samples: Signal[], context: Context): Enrolment<Template>;
  /** The samples that a template keeps, which also serve in other people's cohorts. */
  samplesOf(template: Template): Signal[];
  /** Does the work that probes share. It must be safe with no models: a credential works before any training. */
  matcher(template: Template, models: { model?: Model; siteModel?: SiteModel }): Matcher<Signal, Lesson>;
  /** A matcher's memory, as a multiple of the stored bytes that it is made from. Without it, a verifier assumes 2. */
  readonly matcherExpansion?: number;

  /** Trains one account's model. The result holds none of the cohort's samples. */
  train?(template: Template, cohort: Writer<Signal>[]): Model;
  /** Trains the model that all of a site's accounts share, or gives up if they are too few. */
  trainSite?(writers: Writer<Signal>[], onProgress: (share: number) => void): Promise<SiteModel | undefined>;
  /** Brings a template that was stored in the previous format up to date. */
  upgrade?(template: unknown): { template: Template; lessons: Lesson[] };
  /** Builds the search for "who wrote this?" among the given accounts, for offline measurement. */
  gallery?(accounts: Map<string, Template>, options: { train: boolean }): Promise<Gallery<Signal>>;
  /** What the signal would be if its capture had some columns reversed, by their names. It serves a hint to developers. */
  mirrors?(signal: Signal): Record<string, Signal>;
  /** Reads what a signal spells, whoever wrote it. */
  read?(signal: Signal): string;

  /** For a method whose accounts learn from later sign-ins. */
  readonly learning?: Learning<Template, Lesson>;
  readonly replay: ReplayCheck<Signal>;
  /** What the identifier searches, for a method that can serve as an ID. */
  readonly embedding?: Embedding<Signal, Template>;
}

/**
 * A lesson is what an account keeps of one later sample. Lessons are stored beside the template, which never changes,
 * so learning writes only what is new and can be undone.
 */
export interface Learning<Template = unknown, Lesson = unknown> {
  /** How many lessons an account keeps. A new one replaces the oldest. */
  readonly capacity: number;
  /** The template as it is matched, given one or more lessons, oldest first. */
  taught(template: Template, lessons: Lesson[]): Template;
}

/** One purpose that a method can serve. */
export interface Use {
  /** Whether it signs a person in by itself, proves a person whom another provider has identified, or adds to another. */
  readonly standing: 'alone' | 'second-factor' | 'supplement';
  /** How many samples an enrolment takes. */
  readonly samples: number;
  /** A PIN is typed with every capture. The verifier keeps and compares its keyed hash; the method never sees it. */
  readonly typedPin?: true;
  /** Text to offer for enrolment, such as a PIN of telling digits. */
  readonly suggest?: (randomBelow: RandomBelow) => { text: string; entropyBits: number };
  /** Text that one sign-in must draw. It may not depend on the account, or it would tell which names exist. */
  readonly ask?: (randomBelow: RandomBelow) => string;
}

export type RandomBelow = (limit: number) => number;

export interface Context {
  purpose: Purpose;
  /** What the samples spell, for methods that read. */
  text?: string;
}

/** One person's enrolment. */
export interface Writer<Signal> {
  samples: Signal[];
  text?: string;
}

export interface Enrolment<Template> {
  template: Template;
  /** From 0 to 1, for a strength meter. */
  strength: number;
  refusal?: Refusal;
}

/** What to do about a fault, in English and as a message that a page can word. */
export interface Advice extends Wording {
  advice: string;
}

export interface Refusal extends Advice {
  reason: 'inconsistent' | 'too-simple' | 'unfit-sensor';
  /** The sample that disagrees with the others, counted from 0. */
  sample?: number;
}

/**
 * `asked` is the text that this sign-in asked for, if any. With `mayLearn` the caller says that it will probably want the
 * lesson, which can then be made along the way. A probe that cannot be compared scores 0.
 */
export type Matcher<Signal, Lesson = unknown> = (
  probe: Signal,
  asked?: string,
  hints?: { mayLearn: boolean },
) => Finding<Lesson>;

export interface Finding<Lesson = unknown> extends Match {
  /** Makes a lesson of the probe. */
  lesson?: () => Lesson;
}

/** Both are -10·log10 of the chance that an impostor does this well, so 40 is one in 10,000. */
export interface Match {
  /** For an impostor who does not know the secret. */
  score: number;
  /** For one who does. */
  informedScore: number;
}

/** The ids of the `count` likeliest accounts, best first; with `closeOnly`, just those worth verifying. */
export type Gallery<Signal> = (probe: Signal, count: number, closeOnly?: boolean) => string[];

/** Maps gestures to vectors whose dot product is greater the more alike they are. It works with no model, too. */
export interface Embedding<Signal = unknown, Template = unknown, Model = unknown> {
  /** The version of its stored models and vectors. Those of another version are made anew. */
  readonly format: number;
  embedder(model?: Model): Embedder<Signal, Template>;
  /** Learns from a site's IDs, going on from `previous` if given, or gives up if they are too few. */
  train(
    templates: Template[],
    options: { previous?: Model; onProgress?: (share: number) => void },
  ): Promise<Model | undefined>;
  /** The mean reciprocal rank of the right account, for samples that `train` never reads. */
  quality(templates: Template[], model?: Model): number;
}

export interface Embedder<Signal = unknown, Template = unknown> {
  /** One vector for each way in which the probe may be meant. The nearest counts. */
  probe(signal: Signal): Float32Array[];
  account(template: Template): Int8Array;
}

/** What is remembered of one recording, in a few hundred bytes: one array for each of its parts or aspects. */
export type Trace = Int8Array[];

/** Tells a recording that is played again, even cut, distorted or jittered, from an honest repeat. */
export interface ReplayCheck<Signal> {
  traceOf(signal: Signal): Trace;
  /** How far a recording is from copying the earlier ones, or splicing them. Below 1 it is closer than a hand repeats. */
  distance(trace: Trace, earlier: Trace[]): number;
}
