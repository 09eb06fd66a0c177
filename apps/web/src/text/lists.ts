const day = (instant: string): string => new Date(instant).toLocaleDateString(undefined, { dateStyle: 'medium' });

export const lists = {
  day,
  moment: (instant: string) => new Date(instant).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }),
  count: (count: number) => count.toLocaleString(),
  added: (instant: string) => `Added ${day(instant)}`,
  expiry: (instant: string | null) =>
    instant ? `${Date.parse(instant) > Date.now() ? 'Expires' : 'Expired'} ${day(instant)}` : 'Never expires',
  all: (names: string[]) => new Intl.ListFormat('en-GB').format(names),
  name: 'Name',
  edit: 'Edit',
  remove: 'Remove',
  none: 'None',
  nothingFound: 'Nothing matches.',
  previous: 'Previous',
  next: 'Next',
};
