/** The parts of the outside world that can be a source or a sink. The settings can add more. */
export const IO_ENDS = [
  { name: 'io:env', description: 'environment variables; io:env:NAME is one of them' },
  { name: 'io:file', description: 'the file system' },
  { name: 'io:network', description: 'requests, responses and sockets' },
  { name: 'io:database', description: 'queries and their results' },
  { name: 'io:process', description: 'command-line arguments and other programs' },
  { name: 'io:log', description: 'standard streams and loggers' },
] as const;

export type IoName = (typeof IO_ENDS)[number]['name'];
