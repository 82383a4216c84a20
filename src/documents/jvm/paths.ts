// Where Maven and Gradle keep the documents of a module.

const SOURCE_SET = /(?:^|\/)src\/\w+\/(?:resources|java|kotlin|webapp)\//;

/** The folder that holds the `src` of this document. */
export function moduleFolderOf(path: string): string {
  return path.slice(0, SOURCE_SET.exec(path)?.index ?? 0);
}
