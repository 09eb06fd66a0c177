/** The form in which usernames are compared. */
export const usernameKey = (username: string): string => username.normalize('NFKC').toLowerCase();
