import assert from 'node:assert/strict';
import { elementsIn, parseXml } from '../../src/common/xml';

const textsIn = (xml: string) => elementsIn(xml).map(({ name, text }) => `${name}=${text}`);

describe('an XML manifest', () => {
  it('has names in lower case, and texts without the space around them', () => {
    const xml = `\uFEFF\r\n<?xml version="1.0" encoding="ISO-8859-1"?>\r\n<!-- <old/> -->
      <Project Sdk=" a&amp;b "><Name>\r\n shop <!-- and --></Name><Run><![CDATA[a < b]]></Run><x:Empty/></Project>`;
    assert.deepEqual(textsIn(xml), ['project=', 'name=shop', 'run=a < b', 'x:empty=']);
    assert.deepEqual([...parseXml(xml)[0].attributes], [['sdk', 'a&b']]);
  });

  it('is read although it has entities that XML itself does not declare', () => {
    const xml = '<!DOCTYPE a [<!ENTITY own "x">]><a><b>S&oslash;ren</b><c>&own;</c><d>1</d></a>';
    assert.deepEqual(textsIn(xml), ['a=', 'b=Søren', 'c=&own;', 'd=1']);
  });

  it('is refused if it is not well-formed, or is nested too deeply', () => {
    const deep = '<a>'.repeat(5000) + '</a>'.repeat(5000);
    for (const xml of ['', 'text', '<a><b></a>', '<a>', '<a b=c/>', '<a>\n<<<<<<< HEAD\n</a>', deep])
      assert.equal(parseXml(xml), undefined, xml.slice(0, 30));
  });
});
