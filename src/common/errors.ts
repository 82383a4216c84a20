/** A failure that the user can mend. Front ends show its message as it is, without a stack trace. */
export class UserError extends Error {
  override readonly name: string = 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's name for a failure, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}
