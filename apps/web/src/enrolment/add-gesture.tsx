import { useState } from 'preact/hooks';
import { useSession } from '../session/session';
import { Enrolment } from './enrolment';
import type { EnrolledGesture, EnrolmentProps } from './enrolment-props';
import { Practice } from './practice';

interface Props extends Pick<EnrolmentProps<never>, 'offers' | 'chooseFirst' | 'existing' | 'title' | 'lead'> {
  /** One that has just been enrolled, to begin with its practice. */
  enrolled?: EnrolledGesture;
  onDone: () => void;
}

/** Someone who is signed in enrols a gesture and tries it, until they are content with it. */
export function AddGesture({ enrolled, onDone, ...enrolment }: Props) {
  const { call } = useSession();
  const [gesture, setGesture] = useState(enrolled);
  const [existing, setExisting] = useState(enrolment.existing);
  if (gesture) return <Practice gesture={gesture} onRedo={() => setGesture(undefined)} onDone={onDone} />;
  return (
    <Enrolment
      {...enrolment}
      existing={existing}
      save={(gestures) => call('enrol', { gestures, consent: true })}
      onEnrolled={({ gestures }) => {
        setGesture(gestures[0]);
        setExisting(existing && { ...existing, adding: false });
      }}
    />
  );
}
