/** A file that is past one of the linker's limits, and is skipped. The message is the reason, as users see it. */
export class LinkLimitError extends Error {
  override readonly name: string = 'LinkLimitError';
}
