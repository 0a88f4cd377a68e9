//! `cavein check`: everything that loading finds, and what only playing and solving can.

use std::collections::BTreeSet;
use std::sync::Arc;

use cavein_rules::view::View;
use cavein_rules::{Budget, Message, Seed, Status, Turn, Value, Verdict};

use crate::content::{Format, dungeon::Rooms};
use crate::files::Place;
use crate::pack::{GameContent, Pack, Rulebook, Sources};
use crate::problem::{Problem, unknown};
use crate::session::{Mode, News, Options, Session, Thought, Unplayable};

const SAMPLE_GAMES: u64 = 3;
const SAMPLE_MOVES: usize = 40;
const SOLVER_NODES: u64 = 10_000_000;

/// Errors first, each kind in order of file and line.
pub fn check(sources: &Sources) -> Vec<Problem> {
    // Files at fault are left out of this pack, so that the others are still played and solved.
    let (pack, mut problems) = Pack::load(sources);
    problems.extend(pack.art.values().filter_map(|art| art.problem()));
    problems.extend(missing_glyphs(&pack));
    for content in pack.games.values() {
        for seed in 1..=SAMPLE_GAMES {
            problems.extend(play_sample(&pack, content, Seed(seed)));
        }
        problems.extend(unwinnable_layouts(&pack, content));
        problems.extend(faulty_tutorial(&pack, content));
        problems.extend(unknown_events(&pack, content));
    }
    problems.sort();
    problems.dedup_by(|a, b| {
        a == b
            || a.file.ends_with(".lua")
                && (&a.folder, &a.file, a.line) == (&b.folder, &b.file, b.line)
                && a.line > Some(1)
    });
    problems
}

fn missing_glyphs(pack: &Pack) -> Vec<Problem> {
    let missing = pack.fonts.missing_glyphs();
    let texts = pack
        .mentions
        .iter()
        .chain(pack.languages.values().flat_map(|language| &language.texts))
        .filter(|text| text.format == Format::Text);
    let lacking = texts.map(|text| (text, missing(&text.value))).filter(|(_, glyphs)| !glyphs.is_empty());
    lacking
        .map(|(text, glyphs)| {
            text.place
                .problem(format!(
                    "no font has a glyph for `{}`; add one that does to [fonts] in content/theme.toml",
                    crate::quote(&glyphs)
                ))
                .warning()
        })
        .collect()
}

/// Runs every hook and bot of a game on the positions of a short random one.
fn play_sample(pack: &Arc<Pack>, content: &GameContent, seed: Seed) -> Vec<Problem> {
    let against_computer = content.modes().contains(&Mode::AgainstComputer).then_some(Mode::AgainstComputer);
    let strength = content.about.strengths.keys().cycle().nth(seed.0 as usize).cloned();
    let level = 1 + (content.depth() - 1) * (seed.0 as u32 - 1) / (SAMPLE_GAMES as u32 - 1);
    let options = Options { mode: against_computer, strength, level, ..Options::new(&content.id).with_seed(seed) };
    let mut session = match Session::start(pack.clone(), options) {
        Ok(session) => session,
        Err(Unplayable::Content(problem)) => return vec![problem],
        Err(Unplayable::Choice(_)) => return Vec::new(),
    };
    let (mut dice, mut problems) = (seed.dice("check", 0), Vec::new());
    // A searching opponent is slow, and is the engine's own rather than a hook to be checked.
    let searches = matches!(content.rulebook, Rulebook::Lua(_)) && content.opponent.is_none();
    for ply in 0..SAMPLE_MOVES {
        problems.extend(unknown_names(pack, content, &session.position().view(false)));
        let legal = session.position().legal();
        let Some(wish) = dice.pick(&legal).filter(|_| session.problems().is_empty()) else { break };
        if let Some(thought) = session.thought() {
            let script = thought.script.clone().or_else(|| content.bots.get("random").filter(|_| searches).cloned());
            session.conclude(Thought { script, ..thought }.think());
            continue;
        }
        if ply % 10 == 0 && session.position().status() == Status::Playing {
            problems
                .extend(content.bots.values().filter_map(|bot| session.thought_by(Some(bot.clone())).think().problem));
            session.position().solve(seed, &mut Budget::nodes(2_000));
        }
        let _ = session.play(wish);
    }
    content.dialogue.triggers().iter().for_each(|trigger| session.audition(trigger));
    let kinds = session
        .take_news()
        .into_iter()
        .flat_map(|news| if let News::Moved { events, .. } = news { events } else { Vec::new() });
    let kinds: BTreeSet<String> =
        kinds.map(|event| event.kind.into()).filter(|kind| !content.look.events.contains_key(kind)).collect();
    let slips = kinds.iter().filter(|kind| {
        crate::problem::closest(kind, content.look.events.keys()).is_some()
            && !crate::lua_game::CUES.contains(&kind.as_str())
    });
    problems.extend(slips.filter_map(|kind| {
        Some(in_rules(pack, content, kind, unknown("event", kind, content.look.events.keys()))?.warning())
    }));
    problems.extend(session.problems());
    let replayed = session.rewound().map(|mut again| {
        while again.step_forward() {}
        again.position().field("state", false)
    });
    if replayed != Some(session.position().field("state", false)) {
        let cause = "the same moves gave a different game, so saves and undo would go wrong; keep everything that changes in `state`";
        problems.extend(in_rules(pack, content, "", cause.into()));
    }
    problems
}

/// A problem at the line of a Lua game's rules that mentions `word`. The built-in games have no such file.
fn in_rules(pack: &Pack, content: &GameContent, word: &str, cause: String) -> Option<Problem> {
    let source = pack.scripts.source(&format!("scripts/{}/rules.lua", content.id))?;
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

/// An entry in a built-in game's look.toml for an event that never happens.
fn unknown_events(pack: &Pack, content: &GameContent) -> Vec<Problem> {
    let path = format!("content/{}/look.toml", content.id);
    let shipped = pack.stack.reference(&path).and_then(|file| file.parsed(crate::content::node::Node::parse).ok());
    let (Some(shipped), Some(merged)) = (shipped, pack.merged.get(&path)) else { return Vec::new() };
    let known: BTreeSet<String> = shipped
        .nearest(&["events"])
        .to_json()
        .as_object()
        .into_iter()
        .flatten()
        .map(|(kind, _)| kind.clone())
        .collect();
    let strange = content.look.events.keys().filter(|kind| !known.contains(*kind));
    strange.map(|kind| merged.nearest(&["events", kind]).place.problem(unknown("event", kind, &known))).collect()
}

fn unwinnable_layouts(pack: &Arc<Pack>, content: &GameContent) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut try_layout = |id: &str, level: u32, place: &Place, solution: Option<&(Vec<String>, Place)>| {
        let options = Options { layout: Some(id.into()), level, ..Options::new(&content.id).with_seed(Seed(1)) };
        let mut session = match Session::start(pack.clone(), options) {
            Ok(session) => session,
            Err(Unplayable::Content(problem)) => return problems.push(problem),
            Err(Unplayable::Choice(_)) => return,
        };
        if let Some((moves, place)) = solution {
            problems.extend(faulty_solution(&mut session, moves).map(|cause| place.problem(cause)));
        } else if !matches!(&content.rulebook, Rulebook::Lua(book) if book.has_two_players()) {
            let cause = match session.position().solve(Seed(1), &mut Budget::nodes(SOLVER_NODES)) {
                Verdict::Impossible => Some("this cannot be won"),
                Verdict::Unknown => {
                    Some("no way to win this was found, though there may be one; `cavein solve` searches further")
                }
                Verdict::Winnable(_) => None,
            };
            problems.extend(cause.map(|cause| place.problem(cause).warning()));
        }
        problems.extend(session.problems());
    };
    match &content.rulebook {
        Rulebook::Entrapment(book) => book.boards.iter().for_each(|(id, board)| try_layout(id, 1, &board.place, None)),
        Rulebook::Lua(book) => {
            book.levels.iter().for_each(|(id, level)| try_layout(id, 1, &level.place, level.solution.as_ref()))
        }
        Rulebook::Dungeon(book) => {
            for (id, map) in &book.maps {
                // A map in the campaign has that level's powers to help it.
                let used_at = book
                    .levels
                    .iter()
                    .position(|level| matches!(&level.rooms, Rooms::Drawn(drawing) if *drawing == map.drawing));
                try_layout(id, used_at.map_or(1, |at| at as u32 + 1), &map.place, None);
            }
        }
        Rulebook::Gone => {}
    }
    problems
}

fn faulty_solution(session: &mut Session, moves: &[String]) -> Option<String> {
    for (number, wish) in (1..).zip(moves) {
        if let Err(refusal) = session.play_silently(wish) {
            return Some(format!("move {number} of the solution is refused: {}", session.strings().say(&refusal)));
        }
    }
    (session.position().status() != Status::Won).then(|| "the solution does not win".into())
}

fn faulty_tutorial(pack: &Arc<Pack>, content: &GameContent) -> Option<Problem> {
    let mut session = Session::start(pack.clone(), Options::for_tutorial(content)?).ok()?;
    let file = pack.merged.get(&format!("content/{}/tutorial.toml", content.id))?;
    content.tutorial.as_ref()?.lessons.iter().find_map(|(id, lesson)| {
        let refusal = session
            .play_silently(lesson.play.as_ref()?)
            .err()
            .filter(|_| session.position().turn() != Turn::Computer)?;
        // A mod that changes the rules may never have thought of the tutorial.
        Some(
            file.nearest(&["lessons", id, "play"])
                .place
                .problem(format!("this move is refused: {}", session.strings().say(&refusal)))
                .warning(),
        )
    })
}
