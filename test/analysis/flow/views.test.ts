import { checkFlows } from './support';

const POM = `<project><dependencies><dependency><groupId>org.springframework.boot</groupId>
<artifactId>spring-boot-starter-web</artifactId></dependency></dependencies></project>`;
const IMPORTS = `package app;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.core.style.ToStringCreator;
import org.springframework.data.repository.CrudRepository;
import org.springframework.stereotype.Component;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
`;
const KEY = 'System.getenv("KEY")';
const MAIN = 'class Main { public static void main(String[] args) {} }';
const PAGE = 'src/main/resources/templates/page.html';

/** A Spring application with one controller, and one template. */
function spring(members: string, others = '', page = '<p th:text="${key}"></p>'): Record<string, string> {
  return {
    'pom.xml': POM,
    'src/main/java/app/Desk.java': `${IMPORTS}@Controller\nclass Desk {\n${members}\n}\n${others}\n`,
    [PAGE]: page,
  };
}

const SHOW = `@GetMapping("/") String show(Model model) { model.addAttribute("key", ${KEY}); return "page"; }`;
const AUDIT = `@Component("audit") class Audit {
  public String note(String text) { System.out.println(text); return ""; }
  public String trim(String text) { return text.trim(); }
}`;

describe('data flow through templates', () => {
  it('ends at a template that only shows the value', () =>
    checkFlows(spring(SHOW, AUDIT, '<p th:text="${#strings.trim(@audit.trim(key))}"></p>'), [
      'FOUND io:env:KEY io:network',
      'NO_FLOW io:env:KEY io:log',
      'NO_FLOW io:env:KEY io:file',
    ]));

  const LEAKS: Record<string, string> = {
    'a method of a bean': '<p th:text="${@audit.note(key)}"></p>',
    'a bean that is not found': '<p th:text="${@other.note(key)}"></p>',
    'a static method of outside code': '<p th:text="${T(java.lang.System).out.println(key)}"></p>',
    'a constructor': '<p th:text="${new other.Printer(key)}"></p>',
    'an assignment': '<p th:text="${@other.text = key}"></p>',
    'a script of the page': '<p th:text="${key}"></p><script th:inline="javascript">console.log([[${key}]])</script>',
  };
  for (const [way, page] of Object.entries(LEAKS))
    it(`is UNKNOWN where a template passes it to ${way}`, () =>
      checkFlows(spring(SHOW, AUDIT, page), ['UNKNOWN io:env:KEY io:log']));

  it('is UNKNOWN beside a template of another engine', () =>
    checkFlows({ ...spring(SHOW), 'src/main/webapp/page.jsp': '<% log(request.getAttribute("key")); %>' }, [
      'UNKNOWN io:env:KEY io:log',
    ]));

  it('gives the model to a view of the workspace', () =>
    checkFlows(
      spring(
        SHOW,
        `class Dump extends org.springframework.web.servlet.view.AbstractView {
          protected void renderMergedOutputModel(Map<String, Object> model) { System.out.println(model); }
        }`,
      ),
      ['UNKNOWN io:env:KEY io:log'],
    ));

  it('runs the methods that a template names on the object that holds it', async () => {
    const card = `class Card { String number; public String masked() { System.out.println(number); return ""; } }`;
    const page = '<p th:text="${card.masked()}"></p>';
    const filled = `@GetMapping("/") String show(Model model) {
      Card card = new Card(); card.number = ${KEY}; model.addAttribute("card", card); return "page";
    }`;
    await checkFlows(spring(filled, card, page), ['UNKNOWN io:env:KEY io:log']);
    const whole = `static Card load() { return new Card(); }
      @GetMapping("/") String show(Model model) { model.addAttribute("card", load()); return "page"; }`;
    await checkFlows(spring(whole, card, page), ['UNKNOWN Desk.load io:log', 'NO_FLOW Desk.load io:file']);
  });

  it('follows a getter that only a template names', () =>
    checkFlows(
      spring(
        '@GetMapping("/") String show() { return "page"; }',
        `${AUDIT}\n@Component("keys") class Keys { public String getKey() { return ${KEY}; } }`,
        '<p th:text="${@audit.note(@keys.key)}"></p>',
      ),
      ['UNKNOWN io:env:KEY io:log', 'UNKNOWN io:env:KEY io:network'],
    ));

  it('follows a filter of Django’s, and stops at one that is not the workspace’s', async () => {
    const files = (page: string) => ({
      'desk/views.py': `import os
from django.shortcuts import render
def show(request): render(request, 'a.html', {'key': os.environ['KEY']})`,
      'desk/templatetags/desk.py': `from django import template
register = template.Library()
@register.filter
def noted(text): print(text)`,
      'desk/templates/a.html': page,
    });
    await checkFlows(files('{{ key|upper }} {% url "home" key %}'), ['NO_FLOW io:env:KEY io:log']);
    for (const page of ['{{ key|noted }}', '{{ key|theirs }}', '{% theirs key %}', '{{ out.write(key) }}'])
      await checkFlows(files(page), ['UNKNOWN io:env:KEY io:log']);
    await checkFlows(files('{% cache 5 a %}{{ key }}{% endcache %}'), ['UNKNOWN io:env:KEY io:database']);
  });
});

describe('data flow through a view’s model', () => {
  it('carries a flash attribute to a later handler', () =>
    checkFlows(
      spring(`@PostMapping("/") String keep(RedirectAttributes next) { next.addFlashAttribute("key", ${KEY}); return "page"; }
        static void hit(String text) {}
        static void miss(String text) {}
        @GetMapping("/") String show(@ModelAttribute("key") String key, @RequestParam String q) { hit(key); miss(q); return "page"; }`),
      ['UNKNOWN io:env:KEY hit', 'NO_FLOW io:env:KEY miss', 'UNKNOWN io:env:KEY io:database'],
    ));

  it('gives a handler what a method prepares for it, and that method the request', () =>
    checkFlows(
      spring(`@ModelAttribute("key") String key(@RequestParam String name) throws Exception { Files.readString(Path.of(name)); return ${KEY}; }
        @GetMapping("/") String show(@ModelAttribute("key") String key) { System.out.println(key); return "page"; }`),
      ['UNKNOWN io:env:KEY io:log', 'UNKNOWN io:network io:file', 'NO_FLOW io:env:KEY io:process'],
    ));

  it('takes an error of such a method to be logged', () =>
    checkFlows(
      spring(`@ModelAttribute void check() { throw new IllegalStateException(${KEY}); }
        @GetMapping("/") String show() { return "page"; }`),
      ['UNKNOWN io:env:KEY io:log'],
    ));

  it('does not take a session for a model', () =>
    checkFlows(
      spring(
        `@GetMapping("/") String show(jakarta.servlet.http.HttpSession session) { session.setAttribute("key", ${KEY}); return "page"; }`,
      ),
      ['UNKNOWN io:env:KEY io:file'],
    ));

  it('takes a change to a loaded entity to be saved', () =>
    checkFlows(
      spring(
        `Cards cards;
        @PostMapping("/") String change() { cards.findByOwner("a").number = ${KEY}; return "page"; }`,
        'class Card { String number; }\ninterface Cards extends CrudRepository<Card, Long> { Card findByOwner(String owner); }',
      ),
      ['UNKNOWN io:env:KEY io:database'],
    ));
});

describe('data flow through objects that a framework makes', () => {
  const CARD = `class Card {
    String number;
    public String toString() { return new ToStringCreator(this).append("number", number).toString(); }
  }
  interface Cards extends CrudRepository<Card, Long> {}`;
  const handler = (body: string) =>
    `Cards cards; @GetMapping("/") String show() throws Exception { ${body} return "page"; }`;

  it('follows the text of an object only to where such an object is', async () => {
    await checkFlows(spring(handler('cards.findAll(); System.out.println("shown");'), CARD), [
      'NO_FLOW Card.number io:log',
    ]);
    await checkFlows(spring(handler('System.out.println("" + cards.findAll());'), CARD), [
      'UNKNOWN Card.number io:log',
    ]);
  });

  it('follows a text that no field holds', async () => {
    const badge = `class Badge { public String toString() { return ${KEY}; } }`;
    for (const members of [
      handler('System.out.println("" + new Badge());'),
      '@GetMapping("/") String show(Badge badge) { System.out.println("" + badge); return "page"; }',
      `@org.springframework.beans.factory.annotation.Autowired Badge badge; ${handler('System.out.println("" + badge);')}`,
    ])
      await checkFlows(spring(members, badge), ['UNKNOWN io:env:KEY io:log', 'NO_FLOW io:env:KEY io:file']);
  });

  it('takes only the name of the class from an object, but the elements from an array', () =>
    checkFlows(
      spring(handler(`String[] keys = { ${KEY} }; System.out.println(new ToStringCreator(keys).toString());`)),
      ['FOUND io:env:KEY io:log'],
    ));

  it('follows an instance into described code, at each place where it is handed over', async () => {
    const classes = `class Card { String number; String read() { return number; } }
      class Wallet { Card card; }
      interface Wallets { Wallet one(); Card card(); }`;
    const files = (body: string) =>
      spring(
        `Wallets all; @GetMapping("/") String show() { Card card = all.card(); card.read(); Assert.notNull(card, ""); ${body} return "page"; }`,
        classes,
      );
    await checkFlows(files(''), ['NO_FLOW Card.number io:log']);
    await checkFlows(files('other.Audit.keep(all.card());'), ['UNKNOWN Card.number io:log']);
    await checkFlows(files('var wallet = all.one(); System.out.println(wallet);'), [
      'UNKNOWN Card.number io:log',
      'NO_FLOW Card.number io:file',
    ]);
  });

  it('finds the objects that a query loads, and those inside a collection', async () => {
    const classes =
      'class Card { String number; String read() { return number; } }\ninterface Cards extends CrudRepository<Card, Long> {}';
    const read = '@PostMapping("/") void add(Card card) { card.read(); }';
    await checkFlows(spring(`${read}\n${handler('cards.findAll();')}`, classes), ['NO_FLOW Card.number io:log']);
    for (const members of [
      handler('System.out.println(cards.findAll());'),
      handler('List<Card> all = other.Parser.read();\nSystem.out.println(all);'),
      '@PutMapping("/") void put(@RequestBody List<Card> all) { System.out.println(all); }',
    ])
      await checkFlows(spring(`${read}\n${members}`, classes), ['UNKNOWN Card.number io:log']);
  });

  it('takes a method without callers for dead only in an application', async () => {
    const keys = (annotation = '') => `class Keys { ${annotation} public String find(String name) { return ${KEY}; } }`;
    await checkFlows(spring(handler(''), `${keys()}\n${MAIN}`), ['NO_FLOW io:env:KEY io:log']);
    await checkFlows(spring(handler(''), keys()), ['UNKNOWN io:env:KEY io:log']);
    await checkFlows(spring(handler(''), `${keys('@other.Tool')}\n${MAIN}`), ['UNKNOWN io:env:KEY io:log']);
    const implemented = `class Keys implements other.Finder { public String find(String name) { return ${KEY}; } }`;
    await checkFlows(spring(handler(''), `${implemented}\n${MAIN}`), ['UNKNOWN io:env:KEY io:log']);
  });
});
