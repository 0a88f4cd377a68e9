-- Scripts run on Luau, and keep to the syntax that it shares with Lua 5.1. The sandbox has no io, os or debug.
std = "lua51"
not_globals = { "io", "os", "debug", "package", "dofile", "loadfile", "load", "loadstring", "getfenv", "setfenv" }
read_globals = { table = { fields = { "clone", "create", "find", "move" } } }
