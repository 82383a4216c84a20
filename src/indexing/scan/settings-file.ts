import { DEFAULT_SETTINGS, SETTINGS_FILE, type Settings } from '../../common/settings';
import { FRAMEWORKS_KEY, LIBRARIES_KEY } from '../../frameworks/users/read';
import type { SkippedFile } from '../snapshot';
import { CHECKS, isFields, type Check, type Fields } from './settings-checks';
import type { Content } from './source-text';

/** The first is for editors, and the others are checked where they are used (frameworks/users). */
const OTHER_KEYS = ['$schema', FRAMEWORKS_KEY, LIBRARIES_KEY];

/** The defaults, overlaid with every written value that passes its check. */
function overlay(defaults: Fields, written: Fields, checks: Fields, prefix: string, faults: string[]): Fields {
  const result = { ...defaults };
  for (const [key, value] of Object.entries(written)) {
    const name = JSON.stringify(prefix + key);
    const check = Object.hasOwn(checks, key) ? (checks[key] as Partial<Check>) : undefined;
    if (!check) {
      const known = [...Object.keys(checks), ...(prefix ? [] : [FRAMEWORKS_KEY])];
      if (!OTHER_KEYS.includes(prefix + key)) faults.push(`${name} is not a setting; there are ${known.join(', ')}`);
    } else if (check.accepts) {
      if (check.accepts(value)) result[key] = value;
      else faults.push(`${name} must be ${check.expected}; the default is used`);
    } else if (isFields(value)) {
      result[key] = overlay(defaults[key] as Fields, value, check, `${prefix}${key}.`, faults);
    } else {
      faults.push(`${name} must be an object; the default is used`);
    }
  }
  return result;
}

async function parseFields(text: string, faults: string[]): Promise<Fields> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: Parameters<typeof parse>[1] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    faults.push('it is not valid JSON (nested too deeply); the defaults are used');
    return {};
  }
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    faults.push(`it is not valid JSON (${cause.toLowerCase()} on line ${line}); the defaults are used`);
  } else if (isFields(value)) {
    return value;
  } else if (value !== undefined) {
    faults.push('it must hold an object; the defaults are used');
  }
  return {};
}

/** Never fails: what is wrong is named, and replaced by its default. */
export async function parseSettings(
  content: Content | undefined,
): Promise<{ settings: Settings; problems: SkippedFile[] }> {
  const faults = content?.failure ? [`${content.failure}; the defaults are used`] : [];
  const written = content?.text ? await parseFields(content.text, faults) : {};
  const settings = overlay({ ...DEFAULT_SETTINGS }, written, CHECKS, '', faults) as unknown as Settings;
  if (settings.tiers.moduleLevel > settings.tiers.systemic) {
    faults.push('"tiers.moduleLevel" must not be above "tiers.systemic"; the defaults are used');
    settings.tiers = DEFAULT_SETTINGS.tiers;
  }
  return { settings, problems: faults.map((reason) => ({ file: SETTINGS_FILE, reason })) };
}
