// Which service of the workspace a request is addressed to.
//
// Inside a cluster a service is called by a short host name, as in `http://catalog-api/items`, and that is most often the
// name of its project's folder. A base address that is not written often has such a name too, as `CATALOG_URL` does.
import { fileNameOf } from '../../../common/strings';
import type { DetailedRow } from '../../../frameworks/rows';
import type { Route } from './route-table';
import { isLocalHost } from './url-match';

export interface AddressedRequest extends DetailedRow<'requests'> {
  /** The projects that its host names. Only their routes can serve it. */
  services?: string[];
  /** The projects that the name of its unknown base suggests. They win among routes that fit equally well. */
  likelyServices?: string[];
}

/** A host without a domain, or one of a cluster or a private network. The group is the service's name. */
const INNER_HOST = /^(?:[\w+]+:)?\/\/([a-z][\w-]*)(?:(?:\.[\w-]+)*\.(?:svc|local|internal))?(?::[\d\0]+)?(?=[/\0]|$)/i;
/** Words that say nothing of which service is meant. */
const FILLER = /^(api|apis|service|services|svc|server|app|backend|base|url|uri|host|address|endpoint|http|client)$/;

function wordsOf(name: string): string[] {
  const words =
    name
      .replace(/([a-z\d])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return [...words];
}

const telling = (name: string): string =>
  wordsOf(name)
    .filter((word) => !FILLER.test(word))
    .join('');

/** The folders of one product's services often start alike, as `shop-stock` and `shop-orders` do, and their hosts do not. */
function withoutFamily(folder: string, all: readonly string[]): string {
  const words = wordsOf(folder);
  const sharedLengths = all.map(wordsOf).map((other) => words.findIndex((word, index) => word !== other[index]));
  const lengths = sharedLengths.filter((length) => length > 0);
  return words.slice(lengths.length ? Math.min(...lengths) : 0).join('-');
}

/** Takes the host off the URLs that name a service. One that names no project is like a base that is not known. */
export function addressed(requests: readonly DetailedRow<'requests'>[], routes: readonly Route[]): AddressedRequest[] {
  const projects = [...new Set(routes.map(({ row }) => row.project))].sort();
  const folders = projects.map(fileNameOf);
  const ownNames = folders.map((folder) => withoutFamily(folder, folders));
  const namedBy = (name: string): string[] => {
    const alike = (names: readonly string[], form: (text: string) => string): string[] =>
      projects.filter((_, index) => form(name) !== '' && form(names[index]!) === form(name));
    const whole = (text: string): string => wordsOf(text).join('');
    const tries = [alike(folders, whole), alike(folders, telling), alike(ownNames, telling)];
    return tries.find(({ length }) => length) ?? [];
  };
  return requests.map((request): AddressedRequest => {
    const hosts = new Set(request.keys.map((key) => INNER_HOST.exec(key)?.[1]));
    const [host] = hosts;
    if (hosts.size > 1 || !host || isLocalHost(host) || request.kind === 'inProcess') {
      const likelyServices = request.base ? namedBy(request.base) : [];
      return likelyServices.length ? { ...request, likelyServices } : request;
    }
    const services = namedBy(host);
    // A test may call any server by a made-up name.
    if (!services.length && request.isInTest) return request;
    const keys = request.keys.map((key) => key.replace(INNER_HOST, '').replace(/^(?!\/)/, '/'));
    return services.length ? { ...request, keys, services, base: undefined } : { ...request, keys, base: `//${host}` };
  });
}
