-- A plugin for the Lua language server. The server calls a parameter with no annotation `any`, which passes every
-- check. This leaves it unknown instead, so that `no-unknown` reports it.

---@param infer fun(func: table, parameter: table): boolean? Finds the type from a declared hook or callback.
---@param func table
---@param parameter { [1]: string }
---@return boolean settled False lets the server call it `any`.
local function type_parameter(infer, func, parameter)
  return infer(func, parameter) or parameter[1] ~= "_"
end

-- luacheck: globals VM
VM = { OnCompileFunctionParam = type_parameter }
