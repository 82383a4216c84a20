// The tags, filters and tests that Django or Jinja has without any code of the workspace.
import { wordSet } from '../../common/words';

export const BUILT_IN: Readonly<Record<string, ReadonlySet<string>>> = {
  tag: wordSet(`
    autoescape csrf_token cycle debug firstof ifchanged lorem now partial partialdef querystring regroup resetcycle
    spaceless templatetag url widthratio static get_static_prefix get_media_prefix cache language localize localtime
    timezone trans translate get_available_languages get_current_language get_current_language_bidi get_language_info
    get_language_info_list get_current_timezone
  `),
  filter: wordSet(`
    add addslashes capfirst center cut date default default_if_none dictsort dictsortreversed divisibleby escape escapejs
    escapeseq filesizeformat first floatformat force_escape get_digit iriencode join json_script last length linebreaks
    linebreaksbr linenumbers ljust lower make_list phone2numeric pluralize pprint random rjust safe safeseq slice slugify
    stringformat striptags time timesince timeuntil title truncatechars truncatechars_html truncatewords
    truncatewords_html unordered_list upper urlencode urlize urlizetrunc wordcount wordwrap yesno localize unlocalize
    localtime timezone utc apnumber intcomma intword naturalday naturaltime ordinal
    abs attr batch capitalize count d e float forceescape format groupby indent int items list map max min reject
    rejectattr replace reverse round select selectattr sort string sum tojson trim truncate unique xmlattr
  `),
  test: wordSet(`
    boolean callable defined divisibleby eq equalto escaped even false filter float ge greaterthan gt in integer iterable
    le lessthan lower lt mapping ne none number odd sameas sequence string test true undefined upper None True False
  `),
  library: wordSet('cache i18n l10n static tz humanize admin_list admin_modify admin_urls log flatpages'),
};

/** The templates that Django renders by their names, wherever they lie. */
export const RENDERED_BY_NAME =
  /^(?:(?:40[034]|403_csrf|500)\.html$|(?:admin|admin_doc|registration|django|flatpages)\/)/;
