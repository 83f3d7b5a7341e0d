[(function_item) (closure_expression) (async_block) (function_type)] @nested

((parameter pattern: _ @binding type: (_) @type) @parameter (#not-eq? @binding "self"))
(parameter pattern: (identifier) @name) @parameter
[(type_parameter name: (_) @name) (const_parameter name: (_) @name)] @type_parameter
(function_item return_type: (_) @returns)
(function_signature_item return_type: (_) @returns)

(call_expression
  function: (identifier) @constructor
  arguments: (arguments
    [
      (identifier) @type
      (scoped_identifier) @type
      (call_expression function: [(identifier) (scoped_identifier)] @type)
      (struct_expression name: (_) @type)
    ])
  (#eq? @constructor "Err")
  (#match? @type "^([A-Za-z0-9_]+::)*[A-Z][A-Za-z0-9_]*$")) @raise
(if_expression
  condition: (_) @condition
  consequence: (block
    [
      (call_expression) @raise
      (return_expression (call_expression) @raise)
      (expression_statement (return_expression (call_expression) @raise))
    ]))
(try_expression
  (call_expression function: [(identifier) @cause (scoped_identifier) @cause (field_expression field: (_) @cause)])
  (#not-match? @cause "^(map|map_err|ok_or|ok_or_else|context|with_context|and_then|transpose|into)$")) @raise
(if_expression
  condition: (_) @condition
  consequence: (block [(macro_invocation macro: (_) @panic) (expression_statement (macro_invocation macro: (_) @panic))])
  (#eq? @panic "panic"))
(function_item
  body: (block (expression_statement (macro_invocation macro: (_) @panic (token_tree) @unless)))
  (#eq? @panic "assert"))

(function_modifiers "unsafe" @is.unsafe)
(trait_item "unsafe" @is.unsafe)
(function_item return_type: (_) @is.fallible (#match? @is.fallible "^([A-Za-z0-9_]+::)*[A-Za-z]*Result\\b"))
(function_signature_item return_type: (_) @is.fallible (#match? @is.fallible "^([A-Za-z0-9_]+::)*[A-Za-z]*Result\\b"))
