/** A configuration error that the operator can fix. Only its one-line message is printed, with no stack. */
export class UsageError extends Error {}
