import { useEffect, useRef } from 'preact/hooks';

const TYPING_MS = 250;

interface Props {
  label: string;
  initial?: string;
  onSearch: (text?: string) => void;
}

/** Searches when the typing pauses. */
export function Search({ label, initial, onSearch }: Props) {
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(pause.current), []);
  function onInput(text: string): void {
    clearTimeout(pause.current);
    pause.current = setTimeout(() => onSearch(text.trim() || undefined), TYPING_MS);
  }
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      defaultValue={initial}
      maxLength={254}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
