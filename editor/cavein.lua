---@meta
-- Cave-In's Lua API, for the Lua language server. Nothing here is run.

---@alias cavein.Cell string A name such as "b3". a1 is the top left, and columns after z are aa, ab…
---@alias cavein.Direction "n"|"ne"|"e"|"se"|"s"|"sw"|"w"|"nw"
---@alias cavein.Reach "none"|"seen"|"anywhere"|"chosen"
---@alias cavein.Facts table<string, boolean|number|string>

---@alias cavein.Special { kind: string, state: integer }

---What a player can see of any game. It is read-only.
---@class cavein.Game
---@field status "playing"|"stuck"|"won"|"lost"|"drawn" Of the round or level.
---@field legal string[] The moves on offer.
---@field history string[] Every move so far, as recorded, the computer's included.
---@field strength string? The id of the computer's strength.
---@field depth integer? That strength's `depth`.

---@class cavein.Entrapment: cavein.Game
---@field after fun(self: self, move: string): cavein.Entrapment? The game after a move, as far as the player knows.
---@field special table<cavein.Cell, cavein.Special> The standing squares of added kinds.
---@field player cavein.Cell? The Wizard's square.
---@field opponent cavein.Cell? The opponent's square.
---@field pits cavein.Cell[]
---@field deadly cavein.Cell[] The pits within a leap.
---@field holes cavein.Cell[]
---@field path cavein.Cell[] The Wizard's squares in this round, in order.
---@field columns integer
---@field rows integer
---@field round integer From 1.
---@field wins integer Rounds that the player has won.
---@field losses integer
---@field wins_needed integer
---@field match "playing"|"won"|"lost"
---@field rounds { path: cavein.Cell[], result: "won"|"pit"|"trapped" }[] The rounds that have ended.
---@field rules { leaps: integer[][], may_block: boolean, must_move: boolean, may_pass: boolean }

---@class cavein.Dungeon: cavein.Game
---@field after fun(self: self, move: string): cavein.Dungeon? The game after a move, as far as the player knows.
---@field level integer
---@field levels integer The number of the deepest level.
---@field columns integer
---@field rows integer
---@field elgae cavein.Cell
---@field tarumod cavein.Cell
---@field key cavein.Direction? The key under Elgaé.
---@field scores integer[] One for each player.
---@field turn integer Whose move it is, from 0; add 1 to index `scores`.
---@field steps integer Steps and powers on this level.
---@field cookies { total: integer, found: integer, edible: integer[] }
---@field powers table<string, cavein.Reach> `teleport`, `jump` and the added powers.
---@field special table<cavein.Cell, cavein.Special> The rooms of added kinds that are in sight.
---@field scent table<cavein.Cell, integer>? With a nose: how far a cookie is from each room Tarumod has stood in.
---@field scoring table<string, integer> The [scoring] table of rules.toml.
---@field rooms table<cavein.Cell, cavein.Direction|"cookie"|"empty"|"beam"|"ruin"|"unseen">

---A game written in Lua, as its opponent, bots and taunts see it.
---@class cavein.LuaGame: cavein.Game
---@field after fun(self: self, move: string): cavein.LuaGame? The game after a move, as far as the player knows.
---@field level string The level's id.
---@field columns integer
---@field rows integer
---@field turn integer Whose move it is, from 0.
---@field winner integer? The player who has won a duel, from 0.
---@field state table The rules' own state, less whatever `hide` hides.
---@field number integer? The level's place in the sequence.
---@field levels integer? How many the sequence has.

---scripts/GAME/opponent.lua, and any bot.
---@class cavein.PlayerHooks
---@field choose_move fun(game: cavein.Game, legal: string[]): string

---@class cavein.Cue
---@field trigger string
---@field speaker string The id of whoever is on.
---@field facts cavein.Facts
---@field lines string[] The ids of the lines that match.
---@field spent table<string, true> Those of them already said.
---@field chosen string? The id of the line about to be said.
---@field text string? Its words, filled in.

---@class cavein.Answer
---@field line string? A line's id.
---@field text string? Words, which may hold {placeholders}.
---@field mood string?

---scripts/GAME/taunts.lua, and scripts/GAME/taunts/NAME.lua
---@class cavein.TauntHooks
---@field observe? fun(game: cavein.Game, trigger: string, facts: cavein.Facts): cavein.Facts?
---@field speak? fun(game: cavein.Game, cue: cavein.Cue): cavein.Answer|string|false|nil

---@alias cavein.Piece "wizard"|"opponent"|"elgae"|"tarumod"
---@alias cavein.Cells cavein.Cell|cavein.Cell[]

---What a hook of an added square, room or power is being asked about.
---@class cavein.Here
---@field cell cavein.Cell The cell of this kind, or the one that a power is aimed at.
---@field state integer That cell's state.
---@field piece cavein.Piece? Whoever comes or goes.
---@field from cavein.Cell?
---@field to cavein.Cell?
---@field direction cavein.Direction? From `from` to `to`, if they touch.
---@field cause string? The kind of move, or the id of the added kind that moved the piece.

---The whole board, fog or no fog. A cell that is nil or off the board gives nil.
---@class cavein.Board
---@field columns integer
---@field rows integer
---@field kind fun(self: self, cell: cavein.Cell?): string? An added kind's id, or a ground such as "pit" or "ruin".
---@field state fun(self: self, cell: cavein.Cell?): integer?
---@field key fun(self: self, cell: cavein.Cell?): cavein.Direction?
---@field piece fun(self: self, piece: cavein.Piece): cavein.Cell? Where it stands.
---@field find fun(self: self, kind: string): cavein.Cell[] In reading order.
---@field step fun(self: self, cell: cavein.Cell?, direction: cavein.Direction?): cavein.Cell?
---@field beyond fun(self: self, from: cavein.Cell?, to: cavein.Cell?): cavein.Cell? As far again, the same way.
---@field around fun(self: self, cell: cavein.Cell?, distance: integer?): cavein.Cell[] Within 1, unless told.

---One change to the board. It has one of the verbs, and that verb's details.
---@class cavein.Effect
---@field move cavein.Piece? A verb: takes this piece to each of `to` in turn.
---@field to cavein.Cells?
---@field swap boolean? A verb: the two pieces change places.
---@field set cavein.Cells? A verb: gives these cells a `kind`, a `state` or a `key`.
---@field kind string?
---@field state integer?
---@field key cavein.Direction?
---@field collapse cavein.Cells? A verb.
---@field restore cavein.Cells? A verb: a pit or a ruin stands again.
---@field keep boolean? A verb, for `leave`: the cell does not fall.
---@field run cavein.Direction? A verb in the dungeon: Tarumod runs this way.
---@field collect cavein.Cells? A verb in the dungeon: takes these cookies.
---@field score integer? A verb in the dungeon.
---@field reveal cavein.Cells? A verb in the dungeon: lifts the fog.

---@alias cavein.Effects cavein.Effect|cavein.Effect[]|nil

---scripts/GAME/squares/ID.lua and scripts/GAME/rooms/ID.lua
---@class cavein.CellHooks
---@field allow? fun(here: cavein.Here, board: cavein.Board): boolean
---@field enter? fun(here: cavein.Here, board: cavein.Board): cavein.Effects
---@field leave? fun(here: cavein.Here, board: cavein.Board): cavein.Effects
---@field turn? fun(here: cavein.Here, board: cavein.Board): cavein.Effects

---scripts/GAME/powers/ID.lua
---@class cavein.PowerHooks
---@field use fun(here: cavein.Here, board: cavein.Board): cavein.Effects
---@field allow? fun(here: cavein.Here, board: cavein.Board): boolean
---@field targets? fun(here: cavein.Here, board: cavein.Board): cavein.Cells?

---@class cavein.LevelFigures
---@field number integer
---@field columns integer
---@field rows integer
---@field cookies integer
---@field beams number A fraction of the rooms.
---@field attempt integer From 1. It rises each time that no route is found through the answer.

---scripts/dungeon/layout.lua
---@class cavein.LayoutHooks
---@field lay_out fun(level: cavein.LevelFigures): { map: string, elgae: cavein.Cell, tarumod: cavein.Cell }?

---A level of a Lua game. It is read-only.
---@class cavein.Level
---@field id string
---@field number integer Its place in the sequence, from 1.
---@field levels integer How many the sequence has.
---@field players integer
---@field grid "square"|"hex"
---@field columns integer
---@field rows integer
---@field cells table<cavein.Cell, string> The palette id that the map gives each cell.
---@field names cavein.Cell[] Every cell, in reading order.
---@field values table The [values] of rules.toml and of the level.

---An id in the game's strings.toml, or the id and its placeholders: { "bid", amount = 3 }.
---@alias cavein.Words string|table

---@class cavein.Move
---@field move string Its text.
---@field from cavein.Cell? The piece to pick first.
---@field at cavein.Cells? The cell to click, or several of which any will do.
---@field direction cavein.Direction? The key that makes it.
---@field deadly boolean? The window asks twice.
---@field label cavein.Words? Its button, if it has no cell or shares one with another move.

---@alias cavein.Choice string|cavein.Move

---@class cavein.Event
---@field kind string Its entry under [events] in look.toml, and a dialogue trigger.
---@field piece string? The id of the piece that moves.
---@field from cavein.Cell?
---@field at cavein.Cell? Where it happens, or where the piece goes.
---@field points integer? A figure that floats up from the cell.
---@field seen_by integer[]? The only players who know of it.

---@class cavein.Moment
---@field moves integer Made on this level, by anyone.
---@field seat integer The player who is being shown it, or 0 for an onlooker.
---@field look boolean The state is the whole one, for Look.

---@class cavein.View
---@field cells table<cavein.Cell, string>? Palette ids, where they differ from the map.
---@field pieces { kind: string, at: cavein.Cell, id: string? }[]? The id is the kind if left out.
---@field labels table<cavein.Cell, number|string>? Written on cells, up to six characters each.
---@field tally { label: cavein.Words, value: number|string, icon: string? }[]?
---@field prompt cavein.Words?

---scripts/GAME/rules.lua
---@class cavein.RuleHooks
---@field setup fun(level: cavein.Level, before: table?): table `before` is the last state of the level before.
---@field moves fun(state: table, level: cavein.Level): cavein.Choice[]
---@field play fun(state: table, move: string, level: cavein.Level): table, cavein.Event[]?
---@field result fun(state: table, level: cavein.Level): "won"|"lost"|"drawn"|integer|false|nil
---@field view fun(state: table, level: cavein.Level, moment: cavein.Moment): cavein.View
---@field lay_out? fun(level: cavein.Level, attempt: integer): string? The map of a level that has none.
---@field hide? fun(state: table, level: cavein.Level, seat: integer): table The state as that player sees it.
---@field guess? fun(seen: table, level: cavein.Level, seat: integer): table A whole state that looks like this.
---@field evaluate? fun(state: table, level: cavein.Level, seat: integer?): number `seat`: with 3 or 4 players.
---@field identity? fun(state: table, level: cavein.Level): any The parts of the state that tell positions apart.
---@field is_dead? fun(state: table, level: cavein.Level): boolean? The puzzle can no longer be won.
---@field steps? fun(state: table, level: cavein.Level): cavein.Step[] Runs of moves that a search takes whole.

---@class cavein.Step
---@field [integer] string Its moves.
---@field state? table The state that they lead to, which spares the search playing them.

-- What Luau has and Lua 5.4, as which the language server reads it, has not.
-- luacheck: globals bit32 table string math typeof unpack
-- luacheck: no unused args

---@class bit32lib
---@field arshift fun(x: integer, by: integer): integer
---@field band fun(...: integer): integer
---@field bnot fun(x: integer): integer
---@field bor fun(...: integer): integer
---@field btest fun(...: integer): boolean
---@field bxor fun(...: integer): integer
---@field byteswap fun(x: integer): integer
---@field countlz fun(x: integer): integer
---@field countrz fun(x: integer): integer
---@field extract fun(x: integer, field: integer, width: integer?): integer
---@field lrotate fun(x: integer, by: integer): integer
---@field lshift fun(x: integer, by: integer): integer
---@field replace fun(x: integer, value: integer, field: integer, width: integer?): integer
---@field rrotate fun(x: integer, by: integer): integer
---@field rshift fun(x: integer, by: integer): integer
bit32 = {}

---@generic T
---@param list T[]
---@param value T
---@param start integer?
---@return integer?
function table.find(list, value, start) end

---A shallow copy.
---@generic T: table
---@param original T
---@return T
function table.clone(original) end

---Makes a table read-only.
---@generic T: table
---@param original T
---@return T
function table.freeze(original) end

---@param original table
---@return boolean
function table.isfrozen(original) end

---@param original table
function table.clear(original) end

---@generic T
---@param count integer
---@param value T?
---@return T[]
function table.create(count, value) end

---@param text string
---@param separator string? A comma if left out.
---@return string[]
function string.split(text, separator) end

---@param x number
---@param least number
---@param most number
---@return number
function math.clamp(x, least, most) end

---@param x number
---@return integer
function math.round(x) end

---@param x number
---@return -1|0|1
function math.sign(x) end

---@param from number
---@param to number
---@param fraction number
---@return number
function math.lerp(from, to, fraction) end

---@param x number
---@param y number
---@return number
function math.pow(x, y) end

---@param y number
---@param x number
---@return number
function math.atan2(y, x) end

---@param x number
---@return number
function math.log10(x) end

---@param value any
---@return string
function typeof(value) end

unpack = table.unpack
