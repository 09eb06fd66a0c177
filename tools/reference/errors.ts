import { PROBLEM_MEANINGS, PROBLEMS, type ProblemCode } from '@paraph/contracts';

const rowOf = (code: ProblemCode): string => `| ${PROBLEMS[code].status} | \`${code}\` | ${PROBLEM_MEANINGS[code]} |`;

export const errorsReference = (): string => `# The API's errors

<!-- Made from libs/contracts/src/api/problem-meanings.ts by \`npm run reference\`. -->

[The JSON API](api.md) reports an error as an RFC 9457 problem, which [the SDK](sdk.md) throws as a \`Problem\`. Branch on its \`code\`, which is stable. Its \`detail\` names the cause in English. To word the cause yourself, use \`messageId\` and \`parameters\`, which are stable too and are listed in [messages.ts](../../libs/contracts/src/messages.ts).

<!-- prettier-ignore -->
| Status | \`code\` | Meaning |
| --- | --- | --- |
${(Object.keys(PROBLEMS) as ProblemCode[]).map(rowOf).join('\n')}

Any refusal that begins a wait has \`retryAfterSeconds\`. A device can also ask about a wait with \`checkWait\`, before it asks the person for a gesture.
`;
