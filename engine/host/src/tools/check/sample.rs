//! Finding faults in scripts by playing a little of each game.

use std::collections::BTreeSet;
use std::sync::Arc;

use cavein_rules::view::View;
use cavein_rules::{Budget, Message, Seed, Status, Value};

use super::hooks::try_moves_along_a_win;
use crate::pack::{Bot, GameContent, Pack};
use crate::problem::{Problem, unknown};
use crate::session::{Mode, News, Options, Session, Thought, Unplayable};

pub(super) const SAMPLE_GAMES: u64 = 3;
const SAMPLE_MOVES: usize = 40;

/// Runs every hook and bot of a game on the positions of a short random one.
pub(super) fn play_sample(pack: &Arc<Pack>, content: &GameContent, first_level: u32, seed: Seed) -> Vec<Problem> {
    let against_computer = content.modes().contains(&Mode::AgainstComputer).then_some(Mode::AgainstComputer);
    let strength = content.about.strengths.keys().cycle().nth(seed.0 as usize).cloned();
    let level = first_level + (content.depth() - first_level) * (seed.0 as u32 - 1) / (SAMPLE_GAMES as u32 - 1);
    let options = Options { mode: against_computer, strength, level, ..Options::new(&content.id).with_seed(seed) };
    let mut session = match Session::start(pack.clone(), options) {
        Ok(session) => session,
        Err(Unplayable::Content(problem)) => return vec![problem],
        Err(_) => return Vec::new(),
    };
    try_moves_along_a_win(content, session.position(), seed);
    let mut dice = seed.dice("check", 0);
    let mut problems = Vec::new();
    let load = |bot: &Arc<Bot>| bot.load(Some(&pack.console)).ok().map(Arc::new);
    // A searching opponent is slow, and is the engine's own rather than a hook to be checked.
    let searches = content.opponent.is_none();
    for ply in 0..SAMPLE_MOVES {
        problems.extend(unknown_names(pack, content, &session.position().view(false)));
        let legal = session.position().legal();
        let Some(wish) = dice.pick(&legal).filter(|_| session.problems().is_empty()) else { break };
        if let Some(thought) = session.thought() {
            let script =
                thought.script.clone().or_else(|| content.bots.get("random").filter(|_| searches).and_then(load));
            session.conclude(Thought { script, ..thought }.think());
            continue;
        }
        if ply % 10 == 0 && session.position().status() == Status::Playing {
            for bot in content.bots.values().filter_map(load) {
                if let Some(problem) = session.thought_by(Some(bot)).think().problem {
                    problems.push(problem);
                }
            }
            session.position().solve(seed, &mut Budget::nodes(2_000));
        }
        let _ = session.play(wish);
    }
    for trigger in content.dialogue.triggers() {
        session.audition(trigger);
    }
    let kinds = session
        .take_news()
        .into_iter()
        .flat_map(|news| if let News::Moved { events, .. } = news { events } else { Vec::new() });
    let kinds: BTreeSet<String> =
        kinds.map(|event| event.kind.into()).filter(|kind| !content.look.events.contains_key(kind)).collect();
    let slips = kinds.iter().filter(|kind| {
        crate::problem::closest(kind, content.look.events.keys()).is_some()
            && !content.rulebook.iter().any(|rulebook| rulebook.cues().contains(&kind.as_str()))
    });
    problems.extend(slips.filter_map(|kind| {
        Some(in_rules(pack, content, kind, unknown("event", kind, content.look.events.keys()))?.warning())
    }));
    problems.extend(session.problems());
    let replayed = session.rewound().map(|mut again| {
        while again.step_forward() {}
        again.position().field("state", true)
    });
    if replayed != Some(session.position().field("state", true)) {
        let cause = "the same moves gave a different game, so saves and undo would go wrong; keep everything that changes in `state`";
        problems.extend(in_rules(pack, content, "", cause.into()));
    }
    problems
}

/// A problem at the line of a Lua game's rules that references `word`. The built-in games have no such file.
fn in_rules(pack: &Pack, content: &GameContent, word: &str, cause: String) -> Option<Problem> {
    let source = pack.scripts.source(content.features.rules_script.as_ref()?)?;
    Some(source.problem(
        source.text().find(&format!("\"{word}\"")).filter(|_| !word.is_empty()).map(|offset| source.line_at(offset)),
        cause,
    ))
}

/// The strings and pictures that a view asks for and the pack does not have.
fn unknown_names(pack: &Pack, content: &GameContent, view: &View) -> Vec<Problem> {
    let values = view
        .tally
        .iter()
        .filter_map(|figure| if let Value::Message(message) = &figure.value { Some(message) } else { None });
    let messages = view
        .tally
        .iter()
        .map(|figure| &figure.label)
        .chain(view.actions.iter().map(|action| &action.label))
        .chain([&view.prompt])
        .chain(values);
    let prefix = format!("{}.", content.id);
    let own = || pack.strings.0.keys().filter_map(|id| id.strip_prefix(&prefix)).collect::<BTreeSet<_>>();
    let strings =
        messages.filter(|message: &&Message| !pack.strings.0.contains_key(&*message.id)).filter_map(|message| {
            let id = message.id.strip_prefix(&prefix)?;
            in_rules(
                pack,
                content,
                id,
                format!("content/{}/strings.toml has no such string: {}", content.id, unknown("string", id, own())),
            )
        });
    let icons =
        view.tally.iter().filter_map(|figure| figure.icon.as_deref()).filter(|icon| !pack.art.contains_key(*icon));
    strings
        .chain(icons.filter_map(|icon| in_rules(pack, content, icon, unknown("picture", icon, pack.art.keys()))))
        .collect()
}
