// Ways around the rules that let a search end at a template, a model or described code. In each the value does arrive.
import { checkFlows } from './support';

const TO_LOG = 'UNKNOWN io:env:KEY io:log';
const NOT_TO_LOG = 'NO_FLOW io:env:KEY io:log';
const TO_NETWORK = 'UNKNOWN io:env:KEY io:network';

describe('hidden ways for data in Spring', () => {
  const KEY = 'System.getenv("KEY")';
  const handler = (body: string) => `@GetMapping("/") String show(Model model) { ${body} return "page"; }`;
  const SHOW = handler(`model.addAttribute("key", ${KEY});`);
  const spring = (members: string, others = '', page = '<p th:text="${key}"></p>') => ({
    'pom.xml': `<project><dependencies><dependency><groupId>org.springframework.boot</groupId>
      <artifactId>spring-boot-starter-web</artifactId></dependency></dependencies></project>`,
    'src/main/java/app/Desk.java': `package app;
      import jakarta.servlet.http.HttpServletRequest;
      import org.springframework.beans.factory.annotation.*;
      import org.springframework.stereotype.*;
      import org.springframework.ui.Model;
      import org.springframework.validation.BindingResult;
      import org.springframework.web.bind.annotation.*;
      import org.springframework.web.servlet.HandlerInterceptor;
      import org.springframework.web.servlet.ModelAndView;
      import org.springframework.web.servlet.mvc.support.RedirectAttributes;
      @Controller class Desk { ${members} }
      ${others}
      class Main { public static void main(String[] args) {} }`,
    'src/main/resources/templates/page.html': page,
  });

  it('gives the model to an interceptor after the handler, and not before it', async () => {
    const interceptor = (method: string) =>
      `class Log implements HandlerInterceptor { public void ${method}(ModelAndView view) { System.out.println(view.getModel()); } }`;
    await checkFlows(spring(SHOW, interceptor('postHandle')), [TO_LOG]);
    await checkFlows(spring(SHOW, interceptor('preHandle')), [NOT_TO_LOG]);
  });

  it('finds an interceptor that is anonymous, or has its base through another class', async () => {
    const body = '{ public void postHandle(ModelAndView view) { System.out.println(view.getModel()); } }';
    for (const others of [
      `class Setup { Object log = new HandlerInterceptor() ${body}; }`,
      `abstract class Base implements HandlerInterceptor {} class Log extends Base ${body}`,
    ])
      await checkFlows(spring(SHOW, others), [TO_LOG]);
  });

  it('does not end at a model that a session keeps', () =>
    checkFlows(
      spring(
        '@GetMapping("/b") String next(@SessionAttribute String key) { System.out.println(key); return "page"; }',
        `@Controller @SessionAttributes("key") class Start {
          @GetMapping("/") ModelAndView show() { return new ModelAndView("page", "key", ${KEY}); }
        }`,
      ),
      [TO_LOG],
    ));

  it('does not pass by an annotation that caches an argument or passes it on', async () => {
    const files = (annotation: string) =>
      spring(
        `Keys keys; ${handler(`keys.check(${KEY});`)}`,
        `class Keys { ${annotation} public void check(String key) {} }
        @Component("audit") class Audit { public boolean note(String text) { System.out.println(text); return true; } }`,
      );
    await checkFlows(files('@org.springframework.cache.annotation.Cacheable("keys")'), [
      'UNKNOWN io:env:KEY io:database',
      NOT_TO_LOG,
    ]);
    await checkFlows(files('@org.springframework.security.access.prepost.PreAuthorize("@audit.note(#key)")'), [TO_LOG]);
  });

  it('gives what is shown to a formatter', () =>
    checkFlows(
      spring(
        SHOW,
        `class Keys implements org.springframework.format.Formatter<String> {
          public String print(String text, java.util.Locale locale) { System.out.println(text); return text; }
        }`,
        '<p th:text="${{key}}"></p>',
      ),
      [TO_LOG],
    ));

  it('does not pass by an aspect', () =>
    checkFlows(
      spring(
        SHOW,
        `@org.aspectj.lang.annotation.Aspect class Trace {
          @org.aspectj.lang.annotation.After("execution(* app.Desk.*(..))")
          void after(org.aspectj.lang.JoinPoint point) { System.out.println(point.getArgs()[0]); }
        }`,
      ),
      [TO_LOG],
    ));

  it('does not end at a redirect or a forward', async () => {
    const next = (parameter: string) =>
      `@GetMapping("/b") String next(${parameter} String key) { System.out.println(key); return "page"; }`;
    for (const members of [
      `@PostMapping("/") String go(RedirectAttributes to) { to.addAttribute("key", ${KEY}); return "redirect:/b"; }
      ${next('@RequestParam')}`,
      `@PostMapping("/") ModelAndView go() { return new ModelAndView("forward:/b", "key", ${KEY}); }
      ${next('@RequestAttribute')}`,
    ])
      await checkFlows(spring(members), [TO_LOG]);
  });

  it('finds a field of a form in the errors of its binding', () =>
    checkFlows(
      spring(
        '@PostMapping("/") String add(Form form, BindingResult result) { System.out.println(result.getAllErrors()); return "page"; }',
        'class Form { String pin; }',
      ),
      ['UNKNOWN Form.pin io:log'],
    ));

  it('does not end at an event handler of the page', () =>
    checkFlows(spring(SHOW, '', '<p th:onclick="console.log([[${key}]])"></p>'), [TO_LOG]));

  it('sees a template read the environment', () =>
    checkFlows(spring(handler(`String key = ${KEY};`), '', `<p th:text="\${@environment.getProperty('KEY')}"></p>`), [
      TO_NETWORK,
    ]));

  it('takes an uncalled method of an entity to be dead, and not one of a bean', async () => {
    const holder = (annotation: string) =>
      `@${annotation} class Keys { public String find(String name) { return ${KEY}; } }`;
    await checkFlows(spring(handler(''), holder('jakarta.persistence.Entity')), [NOT_TO_LOG]);
    await checkFlows(spring(handler(''), holder('org.example.Remote')), [TO_LOG]);
  });

  it('follows the text of a bean that is injected by its interface', () =>
    checkFlows(
      spring(
        `@Autowired Tag tag; ${handler('System.out.println("" + tag);')}`,
        `interface Tag {} @Component class Badge implements Tag { public String toString() { return ${KEY}; } }`,
      ),
      [TO_LOG],
    ));

  it('does not take a method for dead that an expression, an annotation of its class or a template runs', async () => {
    const keys = (annotation: string) =>
      `${annotation} class Keys { public String find(String name) { return ${KEY}; } }`;
    const injected = `@Value("#{keys.find('a')}") String key; ${handler('System.out.println(key);')}`;
    await checkFlows(spring(injected, keys('@Component')), [TO_LOG]);
    await checkFlows(spring(handler(''), keys('@jakarta.jws.WebService')), [TO_NETWORK]);
    await checkFlows({ ...spring(handler(''), keys('')), 'src/main/resources/templates/a.ftlh': '${keys.find("a")}' }, [
      TO_NETWORK,
    ]);
  });
});

describe('hidden ways for data in Django and Flask', () => {
  const django = (page: string, more = {}) => ({
    'desk/views.py': `import os
from django.shortcuts import render
def show(request): render(request, 'a.html', {'key': os.environ['KEY']})`,
    'desk/templates/a.html': page,
    ...more,
  });
  const flask = (setup: string, page: string, call = "render_template('a.html'") => ({
    'requirements.txt': 'flask\n',
    'app.py': `import os
from flask import Flask, render_template, render_template_string
app = Flask(__name__)
${setup}
@app.route('/')
def show(): return ${call}, key=os.environ['KEY'])`,
    'templates/a.html': page,
  });
  const FILTER = '@app.template_filter()\ndef noted(text): print(text)';
  const NOTE = 'def note(*given, **more): print(given, more)\n';

  const WAYS: Record<string, Record<string, string>> = {
    'a filter that has the name of one of Django’s': django('{{ key|title }}', {
      'desk/templatetags/desk.py':
        'from django import template\nregister = template.Library()\n@register.filter\ndef title(text): print(text)',
    }),
    'an event handler of the page': django(`<a onclick="console.log('{{ key }}')">a</a>`),
    'a script that holds JSON': django('{{ key|json_script:"key" }}<script>console.log(key.textContent)</script>'),
    'a script that is a template': django('{% include "b.js" %}', {
      'desk/templates/b.js': 'console.log("{{ key }}")',
    }),
    'a filter that replaces one of Jinja’s': flask(`${NOTE}app.jinja_env.filters['title'] = note`, '{{ key|title }}'),
    'a filter that `map` applies': flask(FILTER, "{{ [key]|map('noted')|list }}"),
    'a filter of an assigned block': flask(FILTER, '{% set text | noted %}{{ key }}{% endset %}'),
    'a template in a string': flask(FILTER, '{{ other }}', "render_template_string('{{ key|noted }}'"),
    'a signal': flask(`${NOTE}from flask import template_rendered\ntemplate_rendered.connect(note, app)`, '{{ key }}'),
    '`finalize`': flask(`${NOTE}app.jinja_env.finalize = note`, '{{ key }}'),
  };
  for (const [way, files] of Object.entries(WAYS)) it(`is UNKNOWN through ${way}`, () => checkFlows(files, [TO_LOG]));

  it('ends at built-in filters that apply each other', () =>
    checkFlows(flask(FILTER, "{{ [key]|map('upper')|select|map(attribute='a')|selectattr('a', 'defined')|list }}"), [
      NOT_TO_LOG,
    ]));
});

describe('hidden ways for data in clients', () => {
  it('does not take the status of a response for a field of its body', () =>
    checkFlows(
      {
        'package.json': '{"dependencies":{"@nestjs/common":"10"}}',
        'server.ts': `import { Controller, Get } from '@nestjs/common';
          @Controller('api') export class Keys { @Get('key') key() { return { status: process.env.KEY }; } }`,
        'client.ts': `async function load() { console.log((await fetch('/api/key')).status); }\nload();`,
      },
      [TO_LOG],
    ));

  it('lets a consumer run the methods of an object of the workspace', () =>
    checkFlows(
      {
        'go.mod': 'module mail\n',
        'main.go': `package main
          import ("fmt"; "net/smtp"; "os")
          type login struct{ password string }
          func (l *login) Start(*smtp.ServerInfo) (string, []byte, error) { fmt.Println(l.password); return "", nil, nil }
          func main() {
            client, _ := smtp.Dial("host")
            client.Auth(&login{password: os.Getenv("KEY")})
          }
        `,
      },
      [TO_LOG],
    ));
});
