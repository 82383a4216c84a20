// The one list of the formats of documents, and which files have one.
import { remember } from '../common/collections';
import type { FileFacts } from '../facts/facts';
import type { Language } from '../languages/language';
import { languageOf, languageOfFile, platformOf } from '../languages/registry';
import { folderOf, foldersAbove, joinPath } from '../linker/tracking/project';
import { angular } from './angular';
import { erb } from './erb';
import type { DocumentFormat, Listing } from './format';
import { graphql } from './graphql';
import { openapi } from './openapi';
import { goTemplate } from './go-template';
import { prisma } from './prisma';
import { proto } from './proto';
import { razor } from './razor';
import { mdx } from './mdx';
import { jinja } from './jinja';
import { jvmXml } from './jvm-xml';
import { thymeleaf } from './thymeleaf';
import { appSettings } from './appsettings';
import { blade } from './blade';
import { symfonyConfig } from './symfony-config';
import { twig } from './twig';
import { springSettings } from './spring-settings';

/** A format with narrower paths stands before one with wider paths. */
export const DOCUMENT_FORMATS: readonly DocumentFormat[] = [
  razor,
  erb,
  blade,
  twig,
  symfonyConfig,
  proto,
  graphql,
  prisma,
  springSettings,
  appSettings,
  jvmXml,
  thymeleaf,
  goTemplate,
  jinja,
  angular,
  mdx,
  openapi,
];

/** The format in which a file is read if it is indexed. It depends on the path alone, and a program has none. */
export function documentFormatOf(path: string): DocumentFormat | undefined {
  return languageOf(path) ? undefined : DOCUMENT_FORMATS.find(({ paths }) => paths.test(path));
}

/** The format of a text, which may be another than that of its path. */
export function formatOfText(path: string, text: string): DocumentFormat | undefined {
  const own = documentFormatOf(path);
  return own && (sharing(path).find(({ shares }) => shares!.text.test(text)) ?? own);
}

/** The format in which these facts were extracted. */
export function formatOfFacts({ path, language }: Pick<FileFacts, 'path' | 'language'>): DocumentFormat | undefined {
  const own = documentFormatOf(path);
  return !own || own.host === language ? own : (sharing(path).find(({ host }) => host === language) ?? own);
}

const sharing = (path: string): DocumentFormat[] => DOCUMENT_FORMATS.filter(({ shares }) => shares?.paths.test(path));

/** Whether a file of the index is a document, and not a program. */
export function isDocument(file: { readonly path: string }): boolean {
  return documentFormatOf(file.path) !== undefined;
}

/** The language whose rules and traits hold in an indexed file: a program's own, or a document's host. */
export function hostLanguageOf(path: string): Language {
  return languageOf(path) ?? languageOfFile({ language: documentFormatOf(path)!.host });
}

/** Picks the documents to index among all the paths of a workspace. */
export function documentsAmong(paths: readonly string[]): string[] {
  const listing = listingOf(paths);
  return paths.filter((path) => {
    const format = documentFormatOf(path);
    return format !== undefined && [format, ...sharing(path)].some((each) => each.isWanted?.(path, listing) ?? true);
  });
}

/** Its tables are built on first use, since most workspaces have no documents. */
function listingOf(paths: readonly string[]): Listing {
  let files: Set<string> | undefined;
  const foldersByLanguage = new Map<string, Set<string>>();
  const foldersWith = (language: string): Set<string> => {
    const folders = new Set<string>();
    for (const path of paths) {
      if (platformOf(languageOf(path)?.id ?? '') !== language) continue;
      for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    }
    return folders;
  };
  return {
    isBelow: (path, name) =>
      foldersAbove(path).some((folder) => (files ??= new Set(paths)).has(joinPath(folder, name))),
    hasSourceUnder: (folder, language) =>
      remember(foldersByLanguage, language, () => foldersWith(language)).has(folder),
  };
}
