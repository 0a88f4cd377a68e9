//! The scripts of added kinds, as the hooks that the rules call.

use std::any::Any;
use std::cell::Cell;
use std::sync::{Arc, Mutex};

use cavein_rules::mechanics::{Answer, Board, Call, FAULT, Hook, Hooks, LONGEST_CHAIN, Mechanics, Owner};
use cavein_rules::{Direction, Message, Seed};

use super::{Dialect, answers};
use crate::problem::Problem;
use crate::script::roles::Role;
use crate::script::{Argument, BoardView, Console, Data, Names, QUICK, RandomStream, Script, Scripts};

pub(crate) static CELL: Role =
    Role { required: &[], optional: &["allow", "enter", "leave", "turn"], has_fallback: true };
pub(crate) static POWER: Role = Role { required: &["use"], optional: &["allow", "targets"], has_fallback: true };

const HOOKS: [(Hook, &str); 6] = [
    (Hook::Allow, "allow"),
    (Hook::Enter, "enter"),
    (Hook::Leave, "leave"),
    (Hook::Turn, "turn"),
    (Hook::Targets, "targets"),
    (Hook::Use, "use"),
];
const HERE: &[&str] = &["cell", "state", "piece", "from", "to", "direction", "cause"];
const FAULTS_KEPT: usize = 8;
/// In a search's nodes: what a call costs, and how many of a script's steps cost one more.
const CALL: u64 = 30;
const STEPS_TO_A_NODE: u64 = 4;

thread_local!(static COST: Cell<u64> = const { Cell::new(0) });

struct Behaviour {
    script: Script,
    /// Asking the script would mean waiting for any other thread that is running it.
    defines: Vec<Hook>,
}

pub(super) struct LuaHooks {
    dialect: &'static Dialect,
    names: Arc<Names>,
    cells: Vec<Option<Behaviour>>,
    powers: Vec<Behaviour>,
    faults: Mutex<Vec<Problem>>,
}

impl LuaHooks {
    pub(super) fn new(
        mechanics: &Mechanics,
        dialect: &'static Dialect,
        cells: Vec<Option<Script>>,
        powers: Vec<Script>,
    ) -> Self {
        let behaviour = |script: Script| {
            let defines = HOOKS.into_iter().filter(|(_, name)| script.has(name)).map(|(hook, _)| hook).collect();
            Behaviour { script, defines }
        };
        let grounds = dialect.grounds.iter().map(|ground| ground.to_string());
        let kinds = grounds.chain(mechanics.cells.iter().map(|kind| kind.id.clone())).collect();
        Self {
            dialect,
            names: Arc::new(Names { pieces: dialect.pieces, kinds }),
            cells: cells.into_iter().map(|script| script.map(behaviour)).collect(),
            powers: powers.into_iter().map(behaviour).collect(),
            faults: Mutex::default(),
        }
    }

    fn behaviour(&self, owner: Owner) -> Option<&Behaviour> {
        match owner {
            Owner::Cell(kind) => self.cells.get(kind)?.as_ref(),
            Owner::Power(kind) => self.powers.get(kind),
        }
    }

    fn refusal(&self, problem: Problem) -> Message {
        let mut faults = crate::lock(&self.faults);
        if faults.len() < FAULTS_KEPT
            && faults.iter().all(|known| (&known.file, known.line) != (&problem.file, problem.line))
        {
            faults.push(problem.clone());
        }
        Message::new(FAULT).with("cause", problem)
    }
}

/// The table that a hook is given first.
fn here(call: &Call, board: &dyn Board) -> Data {
    let ends = call.from.zip(call.to);
    let direction =
        ends.and_then(|(from, to)| Direction::ALL.into_iter().find(|&way| board.grid().step(from, way) == Some(to)));
    let texts = [
        ("cell", call.cell.map(String::from)),
        ("piece", call.piece.map(String::from)),
        ("from", call.from.map(String::from)),
        ("to", call.to.map(String::from)),
        ("direction", direction.map(|way| way.name().into())),
        ("cause", call.cause.map(String::from)),
    ];
    let texts = texts.into_iter().filter_map(|(name, text)| Some((name, Data::Text(text?))));
    let entries = texts.chain([("state", Data::Whole(call.state.into()))]);
    Data::Table(entries.map(|(name, value)| (Data::Text(name.into()), value)).collect())
}

impl Hooks for LuaHooks {
    fn has(&self, owner: Owner, hook: Hook) -> bool {
        self.behaviour(owner).is_some_and(|behaviour| behaviour.defines.contains(&hook))
    }

    fn call(&self, owner: Owner, hook: Hook, call: &Call, board: Arc<dyn Board>) -> Result<Answer, Message> {
        let Some(Behaviour { script, .. }) = self.behaviour(owner) else { return Ok(Answer::default()) };
        let name = HOOKS.into_iter().find(|&(known, _)| known == hook).map_or("", |(_, name)| name);
        let grid = board.grid();
        let here = here(call, &*board);
        // A hook must answer the same whenever it is asked the same, or no search could be trusted.
        let stream = RandomStream { seed: Seed(0), place: here.fingerprint() };
        let view = BoardView { board: Arc::downgrade(&board), names: self.names.clone() };
        let mut steps = 0;
        let answer = script.call_counted(
            name,
            QUICK,
            stream,
            &[Argument::Record(&here, HERE), Argument::Board(&view)],
            &mut steps,
        );
        COST.set(COST.get() + CALL + steps / STEPS_TO_A_NODE);
        let reader = answers::Reader { dialect: self.dialect, names: &self.names, grid, hook };
        let answer = answer.and_then(|[answer, _]| reader.read(&answer).map_err(|cause| script.blame(name, cause)));
        answer.map_err(|problem| self.refusal(problem))
    }

    fn endless(&self, owner: Owner) -> Message {
        let cause = format!(
            "set off too many hooks in one move ({LONGEST_CHAIN} in a row at most); test `here.cause`, so that it does not answer its own moves"
        );
        let acting = ["enter", "leave", "turn", "use"];
        match self.behaviour(owner) {
            Some(Behaviour { script, .. }) => {
                let hook = acting.into_iter().find(|hook| script.has(hook)).unwrap_or(acting[0]);
                self.refusal(script.blame(hook, cause))
            }
            None => Message::new(FAULT).with("cause", cause),
        }
    }

    fn take_cost(&self) -> u64 {
        COST.take()
    }
}

fn lua_hooks(mechanics: &Mechanics) -> Option<&LuaHooks> {
    (&**mechanics.hooks.get()? as &dyn Any).downcast_ref()
}

/// How these kinds' hooks have failed so far.
pub(crate) fn faults(mechanics: &Mechanics) -> Vec<Problem> {
    lua_hooks(mechanics).map(|hooks| crate::lock(&hooks.faults).clone()).unwrap_or_default()
}

/// Loads the scripts that a save has brought, unless that is done.
pub(crate) fn make_playable(
    mechanics: &Mechanics,
    dialect: &'static Dialect,
    console: Option<&Console>,
) -> Result<(), Problem> {
    if mechanics.is_empty() || mechanics.hooks.get().is_some() {
        return Ok(());
    }
    let scripts = Scripts::from(mechanics.scripts.clone());
    let load = |path: &String, role: &'static Role| match Script::load(&scripts, path, role, console) {
        Some(loaded) => loaded.map_err(|mut problems| problems.swap_remove(0)),
        None => Err(Problem::in_file(crate::quote(path).as_ref(), "this script is missing")),
    };
    let cells = mechanics.cells.iter().map(|kind| kind.script.as_ref().map(|path| load(path, &CELL)).transpose());
    let powers = mechanics.powers.iter().map(|kind| load(&kind.script, &POWER));
    let hooks = LuaHooks::new(mechanics, dialect, cells.collect::<Result<_, _>>()?, powers.collect::<Result<_, _>>()?);
    mechanics.hooks.get_or_init(|| Arc::new(hooks));
    Ok(())
}

/// The same kinds, with Lua states of their own.
pub(crate) fn for_another_thread(mechanics: &Arc<Mechanics>) -> Result<Arc<Mechanics>, Vec<Problem>> {
    let Some(hooks) = lua_hooks(mechanics).filter(|_| !mechanics.is_empty()) else { return Ok(mechanics.clone()) };
    let copy = |behaviour: &Behaviour| behaviour.script.for_another_thread();
    let cells =
        hooks.cells.iter().map(|behaviour| behaviour.as_ref().map(copy).transpose()).collect::<Result<_, _>>()?;
    let powers = hooks.powers.iter().map(copy).collect::<Result<_, _>>()?;
    let hooks: Arc<dyn Hooks> = Arc::new(LuaHooks::new(mechanics, hooks.dialect, cells, powers));
    let Mechanics { cells, powers, scripts, .. } = &**mechanics;
    Ok(Arc::new(Mechanics {
        cells: cells.clone(),
        powers: powers.clone(),
        scripts: scripts.clone(),
        hooks: hooks.into(),
    }))
}
