import { linePerWord } from '../../common/words';
import { ARITHMETIC_TYPES } from './names';

/** What every container has. An iterator is described as a pointer to the element. */
const container = (element: string): string => `
  typedef ${element} value_type;
  ${linePerWord('iterator const_iterator reverse_iterator const_reverse_iterator', (name) => `typedef ${element}* ${name};`)}
  ${linePerWord('begin end cbegin cend rbegin rend crbegin crend erase data', (name) => `${element}* ${name}(...);`)}
  ${linePerWord('size count capacity length', (name) => `size_t ${name}(...);`)}
  ${linePerWord('empty contains', (name) => `bool ${name}(...);`)}
  ${linePerWord('clear push_back push_front pop_back pop_front push pop resize reserve swap assign', (name) => `void ${name}(...);`)}`;

const lookUps = (element: string): string => `
  ${linePerWord('find lower_bound upper_bound', (name) => `${element}* ${name}(...);`)}
  ${linePerWord('insert emplace try_emplace insert_or_assign', (name) => `pair<${element}*, bool> ${name}(...);`)}
  pair<${element}*, ${element}*> equal_range(...);`;

/**
 * The built-in types, and the parts of the standard library that can hold a workspace's own types or tell overloads apart.
 * Whatever else the standard library gives is from outside.
 */
export const PRELUDE = `
${linePerWord(`_void ${ARITHMETIC_TYPES}`, (name) => `struct ${name} {};`)}
template <class T> struct _Pointer { T operator*(); T* begin(); };
template <class Name, class First, class Last> struct _Outside {
  First* operator->();
  ${linePerWord('get data begin', (name) => `First* ${name}(...);`)}
  ${linePerWord('operator* front back first', (name) => `First ${name}(...);`)}
  ${linePerWord('operator[] at value', (name) => `Last ${name}(...);`)}
};

namespace std {
typedef unsigned long size_t;
struct string {
  string(const char* text);
  ${container('char')}
  const char* c_str(...);
  char operator[](size_t index);
  ${linePerWord('substr append operator+=', (name) => `string ${name}(...);`)}
};
struct string_view {
  string_view(const char* text);
  string_view(string text);
  ${container('char')}
  string_view substr(...);
};
string to_string(...);

template <class First, class Second> struct pair { First first; Second second; };
template <class First, class Second> pair<First, Second> make_pair(First first, Second second);
template <class A, class B, class C, class D> struct tuple {};

${linePerWord(
  'vector deque list forward_list array span initializer_list stack queue priority_queue valarray',
  (name) => `template <class T> struct ${name} {
  ${container('T')}
  ${linePerWord('at front back top emplace_back emplace_front operator[]', (member) => `T ${member}(...);`)}
  T* insert(...);
};`,
)}
${linePerWord('set multiset unordered_set unordered_multiset', (name) => `template <class T> struct ${name} { ${container('T')} ${lookUps('T')} };`)}
${linePerWord(
  'map multimap unordered_map unordered_multimap',
  (name) => `template <class K, class V> struct ${name} {
  typedef V mapped_type;
  ${container('pair<K, V>')} ${lookUps('pair<K, V>')}
  ${linePerWord('at operator[]', (member) => `V ${member}(...);`)}
};`,
)}

${linePerWord(
  'unique_ptr shared_ptr auto_ptr',
  (name) => `template <class T> struct ${name} {
  template <class U> ${name}(unique_ptr<U> other);
  ${name}(decltype(nullptr) null);
  ${linePerWord('operator-> get release', (member) => `T* ${member}();`)}
  ${linePerWord('operator* operator[]', (member) => `T ${member}(...);`)}
  ${linePerWord('reset swap', (member) => `void ${member}(...);`)}
};`,
)}
template <class T> struct weak_ptr { weak_ptr(shared_ptr<T> other); shared_ptr<T> lock(); };
template <class T> struct enable_shared_from_this { shared_ptr<T> shared_from_this(); weak_ptr<T> weak_from_this(); };
template <class T> unique_ptr<T> make_unique(...);
${linePerWord('make_shared static_pointer_cast dynamic_pointer_cast const_pointer_cast', (name) => `template <class T> shared_ptr<T> ${name}(...);`)}
${linePerWord(
  'optional expected',
  (name) => `template <class T> struct ${name} {
  ${name}(T value);
  T* operator->();
  bool has_value();
  ${linePerWord('operator* value value_or emplace', (member) => `T ${member}(...);`)}
};`,
)}
template <class T> struct atomic { operator T(); ${linePerWord('load exchange', (member) => `T ${member}(...);`)} };
${linePerWord('future shared_future reference_wrapper', (name) => `template <class T> struct ${name} { T get(); };`)}
template <class Signature> using function = Signature;

${linePerWord('move forward exchange min max clamp as_const ref cref next prev any_cast', (name) => `template <class T> T ${name}(T value, ...);`)}
${linePerWord('find find_if find_if_not lower_bound upper_bound min_element max_element remove_if', (name) => `template <class T> T ${name}(T first, ...);`)}
template <class T> T get(...);
template <class T> T* get_if(...);
}
`;
