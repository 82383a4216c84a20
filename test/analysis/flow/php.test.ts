import { checkConstructs, checkFlows, checkGaps } from './support';

const PHP = `<?php
function secret() { return 's'; }
function hit($value) {}
function miss($value) {}
`;

const inFunctions = (fixtures: Record<string, string>) =>
  Object.fromEntries(Object.entries(fixtures).map(([name, code]) => [name, `function main() { ${code} }`]));

describe('data flow in PHP', () => {
  checkConstructs(
    'main.php',
    PHP,
    inFunctions({
      'a variable that is overwritten': `$a = secret(); hit($a); $a = '-'; miss($a);`,
      strings: `$a = secret(); $b = '-'; $b .= "<{$a}>"; hit(<<<T\n $b\n T); miss('$a');`,
      'keys of an array': `$r = ['a' => secret(), 'b' => '-']; hit($r['a']); miss($r['b']);`,
      'an array that an assignment makes': `$r['a']['b'] = secret(); hit($r['a']['b']); miss($r['c']);`,
      'a copy of an array': `$a = []; $b = $a; $a[] = secret(); hit($a[0]); miss($b);`,
      'a list': `[, $b] = ['-', secret()]; ['x' => $x, 'y' => $y] = ['x' => $b, 'y' => '-']; hit($x); miss($y);`,
      'a sorted array': `$l = ['-', secret()]; miss($l[0]); sort($l); hit($l[0]);`,
      'a reference': `$a = '-'; $c = '-'; $b = &$a; $b = secret(); hit($a); miss($c);`,
      'a closure that copies': `$a = secret(); $b = '-'; $f = function () use ($a, $b) { hit($a); miss($b); }; $b = $a; $f();`,
      'a closure that shares': `$f = function () use (&$a) { $a = secret(); $b = $a; }; $f(); hit($a); miss($b);`,
      'a callback by its name': `array_map('hit', [secret()]); call_user_func('miss', '-');`,
      'a function as a value': `$f = hit(...); $g = miss(...); $f(secret()); $g('-');`,
      'compact and extract': `$a = secret(); $b = '-'; $r = compact('a', 'b'); extract(['c' => $r['a']]); hit($c); miss($r['b']);`,
      'a match of a pattern': `preg_match('/(.)/', secret(), $m); hit($m[1]); miss(preg_match('/./', secret()));`,
      'a break out of two loops': `$a = '-'; while (true) { while (true) { $a = secret(); break 2; } miss($a); } hit($a);`,
      'a match': `hit(match (1) { 1 => secret(), default => '-' }); miss(match (secret()) { default => '-' });`,
      'an exception': `try { throw new RuntimeException(secret()); } catch (Exception $e) { hit($e->getMessage()); } miss(1);`,
    }),
  );

  checkConstructs('main.php', PHP, {
    'a parameter by reference': `function fill(&$out, $copy) { $out = secret(); $copy = secret(); }
    function main() { $b = '-'; fill($a, $b); hit($a); miss($b); }`,
    'named and spread arguments': `function both($a, $b, ...$rest) { miss($a); hit($b); }
    function main() { both(b: secret(), a: '-'); }`,
    "a subclass's constructor": `class Base { static function make($a, $b) { return new static($a, $b); } }
    class T extends Base { function __construct($a, $b) { hit($a); } }
    function main() { T::make(secret(), '-'); miss('-'); }`,
    'promoted properties': `class T { function __construct(public $a, public $b) {} }
    function main() { $t = new T(secret(), '-'); hit($t->a); miss($t?->b); }`,
    'a static property': `class T { static $a; static $b; static function set($v) { self::$a = $v; } }
    function main() { T::set(secret()); hit(T::$a); miss(T::$b); }`,
    'a trait and a parent': `trait Keeps { private $a; function keep($v) { $this->a = $v; } function kept() { return $this->a; } }
    class Base { public $b; function show($v) { hit($v); } }
    class T extends Base { use Keeps; function show($v) { parent::show($this->kept()); miss($v); } }
    function main() { $t = new T(); $t->keep(secret()); $t->show('-'); }`,
    'a static variable': `function last($v) { static $kept; $old = $kept; $kept = $v; return $old; }
    function main() { last(secret()); hit(last('-')); miss(1); }`,
    'a method as a pair': `class T { function show($v) { hit($v); } function run() { array_map([$this, 'show'], [secret()]); miss(1); } }`,
    'a generator': `function all() { yield 'k' => secret(); }
    function main() { foreach (all() as $v) hit($v); miss(1); }`,
    'an object that acts as an array': `class Bag implements ArrayAccess { function offsetSet($k, $v): void { hit($v); miss($k); } }
    function main() { $bag = new Bag(); $bag['k'] = secret(); }`,
    'the hooks of a property': `class T { public $a { set => trim($value); } public $b { get => '-'; } }
    function main() { $t = new T(); $t->a = secret(); hit($t->a); miss($t->b); }`,
    'a class without a name': `function main() {
      $t = new class(secret(), '-') { function __construct(public $a, $b) { miss($b); } };
      hit($t->a);
    }`,
    'a constant': `define('KEY', secret()); const OTHER = '-'; function main() { hit(KEY); miss(OTHER); }`,
    'the top level': `$a = secret(); $b = '-'; hit($a); miss($b);`,
  });

  checkGaps('main.php', PHP, {
    "a function's name in a variable": `function main() { $f = 'h' . 'it'; $f(secret()); }`,
    "a class's name in a variable": `class T { function __construct($v) { hit($v); } } function main() { $c = 'T'; new $c(secret()); }`,
    'a computed variable': `function main() { $a = secret(); $name = 'a'; hit($$name); }`,
    'the session': `function put() { $_SESSION['k'] = secret(); } function main() { hit($_SESSION['k']); }`,
  });

  it('leaves open what crosses files by a variable or by the value of an include', async () => {
    const use = { 'use.php': '<?php function main() { global $key; hit($key); }' };
    await checkFlows({ 'main.php': `${PHP} $key = secret();`, ...use }, ['UNKNOWN secret hit']);
    const include = { 'use.php': `<?php function main() { hit(require 'main.php'); }` };
    await checkFlows({ 'main.php': `${PHP} return ['key' => secret()];`, ...include }, ['UNKNOWN secret hit']);
  });

  it('knows the sources and sinks of the standard library', () =>
    checkFlows(
      {
        'page.php': `<?php
          namespace App;
          use Psr\\Log\\LoggerInterface;
          function show(\\PDO $store, LoggerInterface $out) {
            $store->query("select " . $_GET['id']);
            $out->info(getenv('LOGGED'));
            fwrite(STDERR, $_ENV['SAID']);
            if (getenv('TESTED')) ?><p><?= htmlspecialchars(getenv('SHOWN')) ?></p><?php
          }`,
      },
      [
        'FOUND io:network io:database',
        'FOUND io:env:LOGGED io:log',
        'FOUND io:env:SAID io:log',
        'FOUND io:env:SHOWN io:network',
        'NO_FLOW io:env:TESTED io:log',
        'NO_FLOW io:network io:process',
      ],
    ));
});
