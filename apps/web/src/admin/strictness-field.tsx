import type { Strictness } from '@paraph/contracts';
import * as t from '../text';
import { Tick, type Values } from '../ui/form';

const LEVELS: Strictness[] = ['standard', 'strict'];

/** `site` is the site's own level, in the form of a pool or an app. */
export const StrictnessField = ({ current = 'standard', site }: { current?: Strictness; site?: Strictness }) => (
  <fieldset>
    <legend>{t.admin.strictness.label}</legend>
    {LEVELS.map((level) => (
      <Tick
        key={level}
        type="radio"
        name="strictness"
        value={level}
        {...t.admin.strictness[level]}
        defaultChecked={level === current}
      />
    ))}
    {site === 'strict' && <small>{t.admin.strictness.siteIsStrict}</small>}
  </fieldset>
);

export const strictnessIn = ({ text }: Values): Strictness => text('strictness') as Strictness;
