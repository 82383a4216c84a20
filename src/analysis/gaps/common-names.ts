// Tells names that often match by chance from names whose match is evidence of a use.

/** The words and member names that nearly every program and library has. */
const COMMON = new Set(
  `accept action active add all any api app append apply arg args array assert at attr attrs base begin bind block body bool
   buffer build builder bytes cache call callback cancel catch check child children class clean clear click client clone close
   code color column command commit compare config connect constructor contains content context copy count create current
   data date debug decode default delete description detail dict dir disabled dispatch display dispose done element else emit empty
   enable enabled encode end entries entry env equals err error errors event exec execute exists exit export extend
   false fetch field fields file files filter find finish first flag flags flush focus for format from func function get global
   group handle handler has hash head header headers height help hide host icon id ids if import in include index info init
   input insert int is item items iter join json key keys kind label last layout left len length level limit line link
   list load loading local location lock log logger main make map mark match max merge message meta metadata method min mode model
   module move msg name names new next node none not null number object off offset ok on open option options order out output
   page param params parent parse path pop port position post prev print process props push put query range raw read
   ready ref release reload remove render replace req request required res reset resolve response result results return reverse right root row
   rows run save scope search select self send serve server service session set settings setup show size slice sort source split
   src start state status step stop store str stream string style success sync tag tags target task template test tests
   text then time timeout title to token top true type types update uri url use user util utils valid validate value values
   version view wait warn warning width with wrap write
   addeventlistener compareto foreach gettype hashcode indexof isempty tojson tostring valueof`.split(/\s+/),
);

export function isCommonName(name: string): boolean {
  return name.length < 3 || COMMON.has(name.toLowerCase().replaceAll('_', ''));
}

/** A name of several words, such as `send_mail` or `sendMail`, is seldom the same by chance. */
export function isDistinctiveName(name: string): boolean {
  return (
    /\p{L}_+[\p{L}\p{N}]|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u.test(name) && !/^__.*__$/.test(name) && !isCommonName(name)
  );
}
