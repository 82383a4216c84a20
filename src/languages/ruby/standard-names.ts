// The names of Ruby's core library that the extractor and the resolver go by.
import { wordSet } from '../../common/words';

/** The private methods of `Kernel`, which are called like functions. Each has its bare name as its API path. */
export const KERNEL_FUNCTIONS = wordSet(`
  abort at_exit autoload binding block_given? caller caller_locations catch eval exec exit exit! fail fork format gets
  lambda load loop open p pp print printf proc putc puts raise rand readline readlines require require_relative sleep
  spawn sprintf srand system throw trap warn __method__ __callee__ __dir__ Array Complex Float Hash Integer Rational String
  URI Pathname BigDecimal DelegateClass`);

/** The methods of every object that a class has no reason to replace. On any receiver they are outside code. */
export const FIXED_METHODS = wordSet(`
  class singleton_class nil? is_a? kind_of? instance_of? equal? object_id __id__ __send__ public_send frozen? itself tap
  yield_self instance_eval instance_exec instance_variables instance_variable_get instance_variable_set
  instance_variable_defined? remove_instance_variable define_singleton_method singleton_methods public_method
  public_methods private_methods protected_methods enum_for to_enum`);

/** The other methods that every object has. */
export const OBJECT_METHODS = wordSet(`
  == != === =~ !~ ! <=> eql? hash inspect to_s dup clone freeze then send extend method methods respond_to? display
  initialize initialize_copy initialize_dup initialize_clone method_missing respond_to_missing? select test`);

/** The methods of classes and modules themselves. */
export const MODULE_METHODS = wordSet(`
  new allocate superclass subclasses name ancestors include include? prepend included_modules attr attr_reader attr_writer
  attr_accessor alias_method define_method remove_method undef_method method_defined? public_method_defined?
  private_method_defined? protected_method_defined? instance_method instance_methods public_instance_method
  public_instance_methods private_instance_methods protected_instance_methods public private protected module_function
  public_class_method private_class_method public_constant private_constant deprecate_constant const_get const_set
  const_defined? const_missing const_source_location constants remove_const class_eval class_exec module_eval module_exec
  class_variable_get class_variable_set class_variable_defined? class_variables autoload? refine using ruby2_keywords
  included extended prepended inherited append_features extend_object prepend_features method_added < <= > >=`);

/** All that these core modules and classes add to the methods of any object or class. */
export const METHODS_OF_SMALL_MODULES: ReadonlyMap<string, ReadonlySet<string>> = new Map([
  ['Comparable', wordSet('< <= > >= between? clamp')],
  ['Singleton', wordSet('instance _dump _load')],
  ['Data', wordSet('define members with to_h deconstruct deconstruct_keys []')],
]);

/** The methods that Ruby, its core library or Active Support calls without their being named, beside operators. */
export const IMPLICIT_METHODS = wordSet(`
  to_s to_str to_a to_ary to_h to_hash to_proc to_i to_int to_f to_sym to_io to_path to_json inspect each hash eql? coerce
  succ deconstruct deconstruct_keys method_missing respond_to_missing? respond_to? const_missing initialize_copy
  initialize_dup initialize_clone marshal_dump marshal_load encode_with init_with inherited included extended prepended
  append_features method_added as_json to_param to_partial_path`);

/** The methods that give their receiver, or a copy of it. */
export const SAME_VALUE = wordSet('freeze dup clone itself tap presence deep_dup to_sym');

/** The methods of a collection that pass each element to the first parameter of a block. */
export const ITERATORS = wordSet(`
  each each_with_index each_with_object each_entry reverse_each cycle map map! collect collect! flat_map filter_map select
  select! filter filter! reject reject! keep_if delete_if find detect find_all find_index index rindex any? all? none? one?
  count sum sort_by sort_by! min_by max_by group_by partition chunk take_while drop_while uniq uniq! to_h grep grep_v
  index_by index_with find_each`);

/** The methods of a collection that give one of its elements, or of a hash one of its values. */
export const GIVE_ELEMENT = 'first last pop shift sample at fetch find detect min max min_by max_by delete_at delete';

/** The methods of a collection that give some or all of its elements. */
export const GIVE_ELEMENTS = `select select! filter filter! find_all reject reject! keep_if delete_if compact compact! uniq
  uniq! sort sort! sort_by sort_by! reverse rotate shuffle take drop take_while drop_while grep grep_v flatten to_a to_set
  entries each lazy merge`;

/**
 * The top-level names of the standard library and of common gems. Code that opens one of these adds to an outside class,
 * as a test's helper does to `ActiveSupport::TestCase`.
 */
export const LIBRARY_NAMESPACES = wordSet(`
  AbstractController ActionCable ActionController ActionDispatch ActionMailbox ActionMailer ActionText ActionView ActiveJob
  ActiveModel ActiveRecord ActiveStorage ActiveSupport Arel BigDecimal Bundler CGI CSV Capybara Date DateTime Digest Dir ERB
  Encoding File FileUtils Gem I18n IO JSON Logger Marshal Math Minitest Net OpenSSL OpenStruct OptionParser Pathname Process
  Psych RSpec Rack Rails Rake Random Sidekiq Sinatra StringIO Tempfile Thread Time URI YAML`);
