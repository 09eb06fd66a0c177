import type { SignedIn } from '@paraph/client';
import type { SignInMethod } from '@paraph/contracts';
import { UserRound } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { isProblem } from '../api';
import { clientOf, remember, type KnownDevice } from '../devices/known-devices';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Field, Form } from '../ui/form';
import { lazily } from '../ui/lazily';
import { Loaded, useLoad } from '../ui/loaded';
import { Screen } from '../ui/screen';
import { usePoll } from '../ui/use-poll';
import { AnotherWay, type Detour } from './another-way';
import { GestureSteps } from './gesture-steps';
import type { Arrive } from './journey';
import { PasswordForm } from './password-form';
import { RefusedTries } from './refused-tries';
import type { Setting } from './setting';
import { ABANDONED_MS, useIdle } from './use-idle';
import { gestureOf, waysFor } from './ways';

const PairingForm = lazily(async () => (await import('./binding-forms')).PairingForm);
const ReclaimForm = lazily(async () => (await import('./binding-forms')).ReclaimForm);
const RecoveryForm = lazily(async () => (await import('./binding-forms')).RecoveryForm);
const OwnDevice = lazily(async () => (await import('./own-device')).OwnDevice);

/** How often a shared device, which stays on this screen for days, asks what its pool offers. */
const OFFER_RENEWAL_MS = 3 * 60_000;
/** They are busy with their own device meanwhile, and touch nothing here. */
const ABANDONED_APPROVAL_MS = 3 * 60_000;
const MISSES_BEFORE_HINT = 3;

type Props = Setting & { device: KnownDevice; onRevoked: () => void };

export function OnKnownDevice(props: Props) {
  const [visit, setVisit] = useState(0);
  const offer = useLoad(() => clientOf(props.device).challenge(), [visit]);
  usePoll(!props.device.person, offer.reload, OFFER_RENEWAL_MS);
  useEffect(() => {
    if (isProblem(offer.error, 'unknown-device')) props.onRevoked();
  }, [offer.error]);
  const method = visit === 0 ? props.method : undefined;
  return (
    <Loaded of={offer}>
      {({ methods }) => (
        <Visit
          key={[visit, ...methods].join()}
          {...props}
          method={method}
          ways={waysFor(methods, { ...props, method })}
          suggestedName={visit === 0 && !props.device.person ? props.suggestedUsername : undefined}
          onOver={() => setVisit(visit + 1)}
        />
      )}
    </Loaded>
  );
}

interface VisitProps extends Props {
  ways: SignInMethod[];
  suggestedName?: string;
  /** Forgets all that was typed and drawn. */
  onOver: () => void;
}

/** One person's time at the sign-in. */
function Visit({ suggestedName, onOver, ...props }: VisitProps) {
  const { device, uses, sensors, ways, strictness, supplements, onRevoked } = props;
  const client = clientOf(device);
  const isShared = !device.person;
  const [way, setWay] = useState(ways.at(0));
  const [detour, setDetour] = useState<Detour>();
  const [sensor, setSensor] = useState(device.sensor);
  const [typedName, setTypedName] = useState(suggestedName);
  const [isMidway, setMidway] = useState(false);
  const [misses, setMisses] = useState(0);
  const [tries] = useState(() => new RefusedTries(client));
  const use = way && gestureOf(way, uses);
  // A personal device means its owner, whatever an admin has since renamed them.
  const username = isShared ? (props.username ?? typedName) : undefined;
  const shownName = device.person?.username ?? username;
  const isTouched = detour !== undefined || typedName !== suggestedName || way !== ways[0] || isMidway || misses > 0;
  const abandonedMs = way === 'own-device' && !detour ? ABANDONED_APPROVAL_MS : ABANDONED_MS;
  useIdle(isShared && (isTouched || way === 'password' || props.method !== undefined), abandonedMs, onOver);

  const arrive: Arrive = async (signedIn, journey) =>
    props.onSignedIn(signedIn, { ...journey, tries: await tries.takeFor(signedIn) });

  async function onSignedIn(signedIn: SignedIn): Promise<void> {
    const learnt = use?.purpose === 'passcode' ? { method: use.method, sensor } : {};
    await remember(device, isShared ? { sensor } : { person: signedIn.person, ...learnt });
    await arrive(signedIn);
  }

  const heading = { title: props.title ?? (isShared ? t.signIn.title : t.signIn.welcomeBack), lead: props.lead };
  const anotherWay = <Quiet onClick={() => setDetour('ways')}>{t.signIn.anotherWay}</Quiet>;

  if (detour === 'pairing') return <PairingForm onSignedIn={arrive}>{anotherWay}</PairingForm>;
  if (detour === 'recovery') {
    return (
      <RecoveryForm username={shownName} formerDeviceId={device.id} onSignedIn={arrive}>
        {anotherWay}
      </RecoveryForm>
    );
  }
  if (detour === 'reclaim') {
    return (
      <ReclaimForm {...{ device, username }} onSignedIn={arrive}>
        {anotherWay}
      </ReclaimForm>
    );
  }
  if (detour === 'username') {
    return (
      <Screen key={detour} {...heading}>
        <Form
          submit={t.shell.next}
          onSubmit={({ text }) => {
            setTypedName(text('username').trim());
            setDetour(undefined);
          }}
        >
          <Field name="username" label={t.signIn.username} />
        </Form>
        {anotherWay}
      </Screen>
    );
  }
  if (detour === 'ways' || !way) {
    return (
      <AnotherWay
        {...props}
        username={username}
        onDetour={setDetour}
        onWay={(chosenWay, chosenSensor = sensor) => {
          setWay(chosenWay);
          setSensor(chosenSensor);
          setDetour(undefined);
        }}
      />
    );
  }

  const offersOwnDevice = ways.includes('own-device');
  const showsHint = isShared && use && misses >= MISSES_BEFORE_HINT;
  return (
    <Screen key={way} {...heading} {...(way === 'own-device' && t.ownDevice.screen(props.isSecondFactor))}>
      {shownName && way !== 'own-device' && (
        <span class="who">
          <UserRound />
          <bdi>{shownName}</bdi>
        </span>
      )}
      {way === 'own-device' && (
        <OwnDevice
          {...{ client, onSignedIn }}
          terms={{ strictness, supplements, needsGesture: props.isSecondFactor }}
        />
      )}
      {way === 'password' && <PasswordForm {...{ client, isShared, username, onSignedIn, onRevoked }} />}
      {use && (
        <GestureSteps
          {...{ client, onSignedIn, onRevoked }}
          terms={{
            username,
            method: use.method,
            purpose: use.purpose === 'code' ? 'code' : 'passcode',
            strictness,
            supplements,
          }}
          sensors={sensor ? [sensor, ...sensors] : sensors}
          onMidway={setMidway}
          onMiss={(steps, gestures) => {
            setMisses(misses + 1);
            tries.add(steps, gestures, { personId: device.person?.id, username });
          }}
        />
      )}
      {showsHint && (
        <small class="aside" role="status">
          {t.kiosk.reopens(offersOwnDevice)}
        </small>
      )}
      <div class="links">
        {isShared && (isMidway || (!typedName && (misses > 0 || way === 'password'))) && (
          <Quiet onClick={onOver}>{t.signIn.startOver}</Quiet>
        )}
        {use && !shownName && <Quiet onClick={() => setDetour('username')}>{t.signIn.typeUsername}</Quiet>}
        {typedName && <Quiet onClick={onOver}>{t.signIn.notYou}</Quiet>}
        {offersOwnDevice && way !== 'own-device' && (
          <Quiet onClick={() => setWay('own-device')}>{t.ownDevice.choice.name}</Quiet>
        )}
        {anotherWay}
        {props.children}
      </div>
      {use && !isShared && !device.method && <small class="aside">{t.signIn.firstGestureHere}</small>}
    </Screen>
  );
}
