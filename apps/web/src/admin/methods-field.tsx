import type { SignInMethod } from '@paraph/contracts';
import * as t from '../text';
import { Tick, type Values } from '../ui/form';

const words = t.admin.methods;

type Remarks = Partial<Record<SignInMethod, { hint: string; disabled?: boolean }>>;

export const ALL_METHODS = Object.keys(words.each) as SignInMethod[];

export const namesOf = (methods: SignInMethod[]): string[] => methods.map((method) => words.each[method].label);

export const MethodsField = ({ current, remarks = {} }: { current: SignInMethod[]; remarks?: Remarks }) => (
  <fieldset>
    <legend>{words.label}</legend>
    {ALL_METHODS.map((method) => (
      <Tick
        key={method}
        name="methods"
        value={method}
        {...words.each[method]}
        {...remarks[method]}
        defaultChecked={current.includes(method)}
      />
    ))}
  </fieldset>
);

export const methodsIn = ({ ticked }: Values): SignInMethod[] => ticked('methods') as SignInMethod[];
