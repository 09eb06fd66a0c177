/** Letters that do not decompose, and the capitals that `lower` leaves alone in a database with the C locale. */
const FOLDS = [
  'ØøŁłĐđÐðĦħıςАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄІЂЈЉЊЋЏҐΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩÆŒÞẞ’',
  "oollddddhhiσабвгдежзиклмнопрстуфхцчшщъыьэюяєіђјљњћџґαβγδεζηθικλμνξοπρστυφχψωæœþß'",
];

/** Escapes every letter, so that a database in another encoding can still hold the function. */
const literal = (text: string): string =>
  `unistr('${text.replace(/./g, (letter) => `\\${letter.charCodeAt(0).toString(16).padStart(4, '0')}`)}')`;

export const search = /* sql */ `
-- The form in which names are searched: without case or accents. It needs no extension.
create function search_key(name text) returns text language plpgsql immutable strict parallel safe as $$
begin
  -- ASCII needs no more, and Postgres can normalise only in UTF-8.
  if octet_length(name) = length(name) or getdatabaseencoding() <> 'UTF8' then
    return lower(name collate "C");
  end if;
  name := regexp_replace(normalize(name, nfkd), '[\\u0300-\\u036f]', '', 'g');
  -- Most names are ASCII by now, and the rest takes far longer.
  if octet_length(name) = length(name) then return lower(name); end if;
  name := lower(translate(name, ${literal(FOLDS[0])}, ${literal(FOLDS[1])}));
  name := replace(replace(name, ${literal('ß')}, 'ss'), ${literal('þ')}, 'th');
  return replace(replace(name, ${literal('æ')}, 'ae'), ${literal('œ')}, 'oe');
end $$;

alter table people add search_text text generated always as (search_key(
  username || ' ' || coalesce(name, '') || ' ' || coalesce(given_name, '') || ' ' || coalesce(family_name, '')
    || ' ' || coalesce(email, '')
)) stored;
`;
