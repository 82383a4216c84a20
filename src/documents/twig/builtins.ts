// The tags, filters, functions and tests that Twig and Symfony's bridge have without any code of the workspace.
import { wordSet } from '../../common/words';

export const BUILT_IN: Readonly<Record<string, ReadonlySet<string>>> = {
  tag: wordSet(
    'autoescape cache deprecated dump flush guard sandbox spaceless stopwatch trans trans_default_domain types',
  ),
  filter: wordSet(`
    abs batch capitalize column convert_encoding date date_modify default e escape filter find first format join
    json_encode keys last length lower map merge nl2br number_format raw reduce replace reverse round shuffle slice sort
    spaceless split striptags title trim upper url_encode
    emojify form_encode_currency humanize sanitize_html serialize trans yaml_dump yaml_encode
  `),
  function: wordSet(`
    attribute block constant cycle date dump enum enum_cases include max min parent random range source
    template_from_string
    absolute_url asset asset_version controller csrf_token expression field_choices field_errors field_help field_label
    field_name field_value form form_end form_errors form_help form_label form_parent form_rest form_row form_start
    form_widget fragment_uri importmap is_granted logout_path logout_url path relative_path render t url
  `),
  test: wordSet(
    'constant defined divisible empty even iterable mapping none null odd rootform same selectedchoice sequence',
  ),
};
