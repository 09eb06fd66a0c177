import { useLocation } from 'preact-iso';
import { linkCode } from '../link-code';
import { Arrival } from '../sign-in/arrival';
import { PairingForm } from '../sign-in/binding-forms';
import { Centred } from '../ui/frames';

/** The code is spent by the button, never by opening the link, which a scanner's preview may do. */
export default function PairPage() {
  const { route } = useLocation();
  return (
    <Centred>
      <Arrival onSignedIn={() => route('/account', true)} onRestart={() => route('/', true)}>
        {(arrive) => <PairingForm code={linkCode()} onSignedIn={arrive} />}
      </Arrival>
    </Centred>
  );
}
