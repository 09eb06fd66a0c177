import { useState } from 'preact/hooks';

const keptState = () => (history.state ?? {}) as Record<string, unknown>;

/**
 * State that is kept under `name` in the tab's history entry, so that Back and a reload find it again. A search can
 * hold a person's name, so it stays out of the address. Without a name this is plain state.
 */
export function useKept<Value>(name: string | undefined, initial: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (name && name in keptState() ? (keptState()[name] as Value) : initial));
  function keep(next: Value): void {
    if (name) history.replaceState({ ...keptState(), [name]: next }, '');
    setValue(next);
  }
  return [value, keep];
}
