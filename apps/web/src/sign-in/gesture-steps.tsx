import type { LiveSensor } from '@paraph/capture';
import type { Challenge, ChallengeOptions, Device, SignedIn } from '@paraph/client';
import { useEffect, useRef, useState } from 'preact/hooks';
import { isProblem } from '../api';
import type { Performed } from '../methods/method-pad';
import { Performer } from '../methods/performer';
import { SensorPicker } from '../sensors/sensor-picker';
import { canRecord } from '../sensors/sensors';
import * as t from '../text';
import { explain } from '../ui/explain';
import { Loaded, useLoad } from '../ui/loaded';
import { Notice, useWait } from '../ui/notice';
import { useTask } from '../ui/use-task';
import { ABANDONED_MS, noteGesture, useIdle } from './use-idle';

const CHALLENGE_LIFETIME_MS = 5 * 60_000;
/** This leaves two minutes for a sign-in that begins just before the renewal is due. */
const RENEWAL_MS = 3 * 60_000;

interface Props {
  client: Device;
  terms: ChallengeOptions;
  /** Each step takes the first that can record it. */
  sensors: LiveSensor[];
  onSignedIn: (signedIn: SignedIn) => unknown;
  onRevoked?: () => void;
}

/** Takes one gesture for each step of a challenge, sends them, and begins again if they are refused. */
export function GestureSteps({ client, terms, sensors, onSignedIn, onRevoked }: Props) {
  const challenge = useLoad(() => client.challenge(terms), [JSON.stringify(terms)]);
  const [performed, setPerformed] = useState<Performed[]>([]);
  const [chosen, setChosen] = useState<LiveSensor>();
  const [accepted, setAccepted] = useState(false);
  /** The challenge on which someone has begun to draw. Renewing it would change a one-time code under their hand. */
  const begun = useRef<Challenge>(undefined);
  const task = useTask();
  const waitSeconds = useWait(task.error);

  useEffect(() => {
    if (isProblem(challenge.error, 'unknown-device') || isProblem(task.error, 'unknown-device')) onRevoked?.();
  }, [challenge.error, task.error]);
  useEffect(() => {
    if (task.busy) return undefined;
    const isInUse = () => challenge.value !== undefined && begun.current === challenge.value;
    const renewal = setInterval(() => isInUse() || challenge.reload(), RENEWAL_MS);
    const expiry = setTimeout(challenge.reload, CHALLENGE_LIFETIME_MS);
    return () => {
      clearInterval(renewal);
      clearTimeout(expiry);
    };
  }, [challenge.value, task.busy]);
  useIdle(performed.length > 0 && !task.busy, ABANDONED_MS, () => setPerformed([]));

  async function attempt(current: Challenge, gestures: Performed[]): Promise<void> {
    try {
      const signedIn = await client.attempt(current, ...gestures).catch((error: unknown) => {
        // Timers stop while a device sleeps. The gestures are still good, unless the challenge chose what to draw.
        if (!isProblem(error, 'bad-challenge') || current.steps.some(({ text }) => text)) throw error;
        return client.signIn(terms, ...gestures);
      });
      setAccepted(true);
      await onSignedIn(signedIn);
    } catch (error) {
      setAccepted(false);
      setPerformed([]);
      challenge.reload();
      throw error;
    }
  }

  function take(current: Challenge, gesture: Performed): void {
    noteGesture();
    const gestures = [...performed, gesture];
    setPerformed(gestures);
    if (gestures.length < current.steps.length) task.clear();
    else task.run(() => attempt(current, gestures));
  }

  return (
    <Loaded of={challenge}>
      {(current) => {
        const { steps } = current;
        const index = Math.min(performed.length, steps.length - 1);
        const step = steps[index];
        const able = [...new Set(sensors)].filter((own) => canRecord(own, step.kinds));
        const sensor = able.find((own) => own === chosen) ?? able.at(0);
        const ask = t.signIn.step(t.wordsFor(step).ask, index + 1, steps.length);
        const setback = waitSeconds ? t.shell.wait(waitSeconds) : task.error ? explain(task.error) : '';
        const outcome = accepted ? 'accepted' : task.busy ? 'checking' : task.error ? 'refused' : '';
        return (
          <div class={`steps stack ${outcome}`} onPointerDown={() => (begun.current = current)}>
            <p class="ask" aria-live="polite">
              {ask}
            </p>
            {!able.includes(sensors[0]) && sensor && (
              <SensorPicker sensors={able} chosen={sensor} onChoose={setChosen} />
            )}
            {sensor ? (
              <Performer
                {...{ step, sensor }}
                prompt={accepted ? t.signIn.accepted : `${setback}\n${ask}`.trim()}
                secret={step.purpose !== 'id'}
                paused={task.busy || accepted || waitSeconds > 0}
                onPerformed={(gesture) => take(current, gesture)}
              />
            ) : (
              <Notice>{t.pad.noSensor}</Notice>
            )}
            <Notice error={task.error} />
          </div>
        );
      }}
    </Loaded>
  );
}
