import type { SignedIn } from '@paraph/client';
import { UserRound } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { isProblem } from '../api';
import { clientOf, keepDevice, type KnownDevice } from '../devices/known-devices';
import { canRecord } from '../sensors/sensors';
import * as t from '../text';
import { Quiet } from '../ui/choice';
import { Field, Form, type Values } from '../ui/form';
import { Screen } from '../ui/screen';
import { AnotherWay, type View } from './another-way';
import { PairingForm, RecoveryForm } from './binding-forms';
import { GestureSteps } from './gesture-steps';
import type { Setting } from './setting';
import { ABANDONED_MS, useIdle } from './use-idle';

type Props = Setting & { device: KnownDevice; onRevoked: () => void };

export function OnKnownDevice(props: Props) {
  const [visit, setVisit] = useState(0);
  const suggestedName = visit === 0 ? props.suggestedUsername : undefined;
  return <Visit key={visit} {...props} suggestedName={suggestedName} onAbandoned={() => setVisit(visit + 1)} />;
}

function Visit({ suggestedName, onAbandoned, ...props }: Props & { suggestedName?: string; onAbandoned: () => void }) {
  const { device, uses, sensors, strictness, supplements, allowCode = props.purpose === 'code' } = props;
  const primaries = uses.filter(({ standing }) => standing === 'alone' || (allowCode && standing === 'second-factor'));
  const fitting = primaries.filter(({ purpose }) => purpose === (props.purpose ?? 'passcode'));
  const preferred = fitting.find(({ method }) => method === (props.method ?? device.method)) ?? fitting[0];
  const [use, setUse] = useState(preferred);
  const { method } = use;
  const purpose = use.purpose === 'code' ? 'code' : 'passcode';
  const [sensor, setSensor] = useState(device.sensor);
  const [typedName, setTypedName] = useState(device.person ? undefined : suggestedName);
  const [view, setView] = useState<View>(device.method === 'password' && !allowCode ? 'password' : 'gesture');
  const client = clientOf(device);
  // A personal device means its owner, whatever an admin has since renamed them.
  const username = device.person ? undefined : (props.username ?? typedName);
  const shownName = device.person?.username ?? username;
  const isTouched = view !== 'gesture' || typedName !== suggestedName || use !== preferred;
  useIdle(!device.person && isTouched, ABANDONED_MS, onAbandoned);

  async function onSignedIn(signedIn: SignedIn): Promise<void> {
    const learnt = view === 'gesture' && purpose === 'passcode' ? { method, sensor } : {};
    await keepDevice(device.person ? { ...device, person: signedIn.person, ...learnt } : { ...device, sensor });
    await props.onSignedIn(signedIn);
  }

  async function signInWithPassword({ text }: Values): Promise<void> {
    const terms = { username: shownName ? username : text('username'), strictness };
    try {
      await onSignedIn(await client.signInWithPassword(terms, text('password')));
    } catch (error) {
      if (!isProblem(error, 'unknown-device')) throw error;
      props.onRevoked();
    }
  }

  const title = props.title ?? (device.person ? t.signIn.welcomeBack : t.signIn.title);
  const anotherWay = <Quiet onClick={() => setView('ways')}>{t.signIn.anotherWay}</Quiet>;
  const who = shownName && (
    <span class="who">
      <UserRound />
      <bdi>{shownName}</bdi>
    </span>
  );
  const usernameField = !shownName && <Field name="username" label={t.signIn.username} />;

  switch (view) {
    case 'ways':
      return (
        <AnotherWay
          {...props}
          primaries={primaries.filter(({ kinds }) => sensors.some((own) => canRecord(own, kinds)))}
          allowCode={allowCode}
          onView={setView}
          onGesture={(chosenUse, chosenSensor) => {
            setUse(chosenUse);
            setSensor(chosenSensor);
            setView('gesture');
          }}
        />
      );
    case 'pairing':
      return <PairingForm onSignedIn={props.onSignedIn}>{anotherWay}</PairingForm>;
    case 'recovery':
      return (
        <RecoveryForm username={shownName} onSignedIn={props.onSignedIn}>
          {anotherWay}
        </RecoveryForm>
      );
    case 'username':
      return (
        <Screen key={view} title={title} lead={props.lead}>
          <Form
            submit={t.shell.next}
            onSubmit={({ text }) => {
              setTypedName(text('username').trim());
              setView('gesture');
            }}
          >
            <Field name="username" label={t.signIn.username} />
          </Form>
          {anotherWay}
        </Screen>
      );
    case 'password':
      return (
        <Screen key={view} title={title} lead={props.lead}>
          {who}
          <Form submit={t.signIn.title} onSubmit={signInWithPassword}>
            {usernameField}
            <Field
              name="password"
              type="password"
              label={t.signIn.password}
              autocomplete={device.person ? 'current-password' : 'off'}
            />
          </Form>
          {anotherWay}
        </Screen>
      );
    case 'gesture':
      return (
        <Screen key={view} title={title} lead={props.lead}>
          {who}
          <GestureSteps
            {...{ client, onSignedIn }}
            terms={{ username, method, purpose, strictness, supplements }}
            sensors={sensor ? [sensor, ...sensors] : sensors}
            onRevoked={props.onRevoked}
          />
          <div class="links">
            {!shownName && <Quiet onClick={() => setView('username')}>{t.signIn.typeUsername}</Quiet>}
            {typedName && <Quiet onClick={onAbandoned}>{t.signIn.notYou}</Quiet>}
            {anotherWay}
            {props.children}
          </div>
          {device.person && !device.method && <small class="aside">{t.signIn.firstGestureHere}</small>}
        </Screen>
      );
  }
}
