import {
  ACCOUNT_ACTS,
  hasRight,
  ROLES,
  ROUTES,
  SCHEMAS,
  Scope,
  type Access,
  type Route,
  type RouteName,
} from '@paraph/contracts';

interface Section {
  heading: string;
  lead: string;
  accesses: readonly Access[];
}

const SECTIONS: Section[] = [
  {
    heading: 'Devices and sign-in',
    lead: 'A device [signs its request](api.md#signing-a-request). A route that anyone may call needs no header, though many need a code or a token in the body.',
    accesses: ['anyone', 'device'],
  },
  {
    heading: "An app's back end",
    lead: 'The app sends its client id and secret, and must be allowed to ask for [approvals](approvals.md).',
    accesses: ['app'],
  },
  {
    heading: "A person's own account",
    lead: 'The person sends the `session` of a sign-in. Most routes name an act, and [the assurance rules](assurance.md) say how strong and how recent a sign-in must be for it.',
    accesses: ['session', ...ACCOUNT_ACTS],
  },
  {
    heading: 'Administration',
    lead: "An admin may call all of these, and an API token may call those of its scopes. The holder of a [role](roles.md) that is named may call the route for the people in the role's groups.",
    accesses: Scope.options,
  },
];

function callersOf([, , access, right]: Route): string {
  if (access === 'anyone' || access === 'device' || access === 'app' || access === 'session') return access;
  if (!Scope.safeParse(access).success) return `session that may \`${access}\``;
  const roles = ROLES.filter((role) => right && hasRight([{ role }], right));
  return [`scope \`${access}\``, ...roles].join(', ');
}

function rowOf(name: RouteName): string {
  const [verb, path] = ROUTES[name];
  return `| \`${name}\` | \`${verb} ${path}\` | ${callersOf(ROUTES[name])} | ${SCHEMAS[name].summary}. |`;
}

function sectionOf({ heading, lead, accesses }: Section): string {
  const names = (Object.keys(ROUTES) as RouteName[]).filter((name) => accesses.includes(ROUTES[name][2]));
  return `## ${heading}

${lead}

<!-- prettier-ignore -->
| Name | Route | Who may call | Summary |
| --- | --- | --- | --- |
${names.map(rowOf).join('\n')}
`;
}

export const routesReference = (): string => `# The API's routes

<!-- Made from libs/contracts/src/api by \`npm run reference\`. -->

This page lists every route of [the JSON API](api.md), by who may call it. A route's name is what [the SDK](sdk.md#the-client)'s \`call\` takes. A running site describes each route's fields at \`/v1/openapi.json\`.

${SECTIONS.map(sectionOf).join('\n')}`;
