/** An allowance that covers any edit: the largest integer that GraphQL can carry. */
export const ANY_NUMBER = 2 ** 31 - 1;
