import { ROUTES } from '@paraph/contracts';
import { routesReference } from './routes';

it('lists every route once', () => {
  const listed = [...routesReference().matchAll(/^\| `(\w+)` /gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual(Object.keys(ROUTES).sort());
});

it.each([
  '`POST /v1/attempts` | device |',
  '`DELETE /v1/me` | session that may `change-account` |',
  '`DELETE /v1/people/:id` | scope `people` |',
  '`POST /v1/people/:id/invitation` | scope `people`, help-desk, supervisor |',
])('says who may call: %s', (row) => {
  expect(routesReference()).toContain(row);
});
