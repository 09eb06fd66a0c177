import * as z from 'zod';
import { EXAMPLES } from './examples';
import { openApi } from './openapi';
import { readInput } from './read-input';
import { hasBody, ROUTES } from './routes';
import { SCHEMAS } from './schemas';

const text = JSON.stringify(openApi('https://id.example.org', '1.2.3'));
const { paths, components, tags } = JSON.parse(text);
const operations = Object.fromEntries(
  Object.values(paths)
    .flatMap(Object.values)
    .map((operation) => [operation.operationId, operation]),
);
const bodyOf = (name) => operations[name].requestBody.content['application/json'];

/** A checker that knows nothing but the document. */
const checkerOf = (schema) =>
  z.fromJSONSchema(
    JSON.parse(
      JSON.stringify({ ...schema, $defs: components.schemas }).replaceAll('#/components/schemas/', '#/$defs/'),
    ),
  );

it('describes every route under one declared tag, with no dangling reference', () => {
  expect(Object.keys(operations).sort()).toEqual(Object.keys(ROUTES).sort());
  const used = Object.values(operations).map((operation) => operation.tags.join());
  expect(new Set(used)).toEqual(new Set(tags.map(({ name }) => name)));
  for (const [, name] of text.matchAll(/"#\/components\/schemas\/([^"]+)"/g)) {
    expect(components.schemas).toHaveProperty(name);
  }
  const tagsOf = (...names) => names.flatMap((name) => operations[name].tags);
  expect(tagsOf('attempt', 'enrol', 'exportAudit', 'listApiTokens')).toEqual([
    'Sign-in',
    'Account',
    'Audit',
    'API tokens',
  ]);
});

it('has an example for every route that a device signs', () => {
  expect(Object.keys(ROUTES).filter((name) => ROUTES[name][2] === 'device' && !EXAMPLES[name])).toEqual([]);
});

it.each(Object.entries(EXAMPLES))('has an example of %s that fits the server and the document', (name, example) => {
  const { request, answer } = example;
  readInput(name, { params: {}, query: {}, [hasBody(ROUTES[name][0]) ? 'body' : 'query']: request });
  expect(SCHEMAS[name].output.parse(SCHEMAS[name].output.encode(answer))).toEqual(answer);

  const { requestBody, responses } = operations[name];
  for (const { schema, example: shown } of [requestBody, responses[200]].flatMap((part) =>
    Object.values(part?.content ?? {}),
  )) {
    checkerOf(schema).parse(shown);
  }
});

it('says that requests take no further fields, and that answers may gain some', () => {
  const { schema, example } = bodyOf('attempt');
  const [gesture] = example.gestures;
  const fits = (request) => checkerOf(schema).safeParse(request).success;
  expect(fits({ ...example, context: 'order 7' })).toBe(false);
  expect(fits({ ...example, gestures: [{ ...gesture, capture: { ...gesture.capture, w: [1] } }] })).toBe(false);
  expect(components.schemas.SignedIn).not.toHaveProperty('additionalProperties');
  expect(schema.required).toEqual(['nonce', 'gestures']);
});
