import { Check } from 'lucide-preact';
import { useSession } from '../session/session';
import { SignedInOnly } from '../session/signed-in-only';
import * as t from '../text';
import { Centred } from '../ui/frames';
import { Screen } from '../ui/screen';
import { CodeApproval } from './code-approval';

function EnrolmentApproval() {
  const { callOn } = useSession();
  return (
    <CodeApproval
      words={t.approval.enrolment}
      inspect="inspectGrant"
      // The pool's supplements are not asked for, since they are among what there is to enrol.
      approve={({ code, strictness }) => callOn({ strictness })('approveGrant', { code })}
    >
      {(_, leave) => (
        <Screen icon={Check} {...t.approval.carryOn}>
          {leave}
        </Screen>
      )}
    </CodeApproval>
  );
}

export default function GrantPage() {
  return (
    <SignedInOnly>
      <Centred>
        <EnrolmentApproval />
      </Centred>
    </SignedInOnly>
  );
}
