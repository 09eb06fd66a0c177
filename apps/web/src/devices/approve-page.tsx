import { Keyboard } from 'lucide-preact';
import { listUses } from '../api';
import { useSession } from '../session/session';
import { SignedInOnly } from '../session/signed-in-only';
import * as t from '../text';
import { Centred } from '../ui/frames';
import { Screen } from '../ui/screen';
import { termsOfLink } from './approval-link';
import { CodeApproval, type Asking } from './code-approval';

function SignInApproval() {
  const { callOn, signInAgain } = useSession();
  async function approve({ code, ...pool }: Asking) {
    const app = termsOfLink(await listUses());
    const terms = {
      strictness: app?.strictness === 'strict' ? app.strictness : pool.strictness,
      supplements: [...new Set([...pool.supplements, ...(app?.supplements ?? [])])],
    };
    if (app) await signInAgain(terms);
    return callOn(terms)('approveSignInCode', { code });
  }
  return (
    <CodeApproval words={t.approval.signIn} inspect="inspectSignInCode" approve={approve}>
      {({ confirmation }, leave) => (
        <Screen icon={Keyboard} {...t.approval.number}>
          <div class="shown-code">
            <code class="large">{confirmation}</code>
          </div>
          {leave}
        </Screen>
      )}
    </CodeApproval>
  );
}

export default function ApprovePage() {
  return (
    <SignedInOnly>
      <Centred>
        <SignInApproval />
      </Centred>
    </SignedInOnly>
  );
}
