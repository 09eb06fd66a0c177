/**
 * The budget of tries for a gesture alone at a shared device. Each person has one count of spent tries. A near miss adds
 * one, an acceptance takes away `TRIES_REGAINED`, and a stronger sign-in or an unlock clears it.
 */

/** The way is closed once this many tries are spent. */
export const SHARED_TRIES = 3;

/** How many spent tries an accepted gesture gives back. */
export const TRIES_REGAINED = 3;
