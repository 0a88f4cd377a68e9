//! `cavein run`: a command a line in, a board or a line of JSON out.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::Arc;

use cavein_host::content::Command;
use cavein_host::session::{Hint, News, Session, Speech};
use cavein_host::{Library, Problem, Reload, Sources};
use cavein_rules::{Event, Message, Move, Turn};
use serde_json::{Value, json};

use super::{Failure, diagnostic, text};
use crate::cli::GameArgs;

const LONGEST_LINE: u64 = 8 << 10;
const MOVES_LISTED: usize = 24;

#[derive(Default)]
struct Reply {
    refusal: Option<Message>,
    hint: Option<Hint>,
    notices: Vec<Message>,
    /// The computer's moves.
    replies: Vec<Move>,
    events: Vec<Event>,
    said: Vec<Speech>,
    problems: Vec<Problem>,
}

pub(super) fn run(sources: Sources, args: &GameArgs, json: bool) -> Result<(), Failure> {
    let mut library = Library::open_for(sources, Some(&args.game), || {});
    let mut session = args.session(library.pack()).map_err(|failure| failure.or_faults(library.errors()))?;
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let mut reply = Reply::default();
    if !json {
        reply.notices.push(Message::new("text.help"));
    }
    let mut finished = false;
    loop {
        session.settle();
        for news in session.take_news() {
            match news {
                News::Moved { recorded, before, events, .. } => {
                    reply.events.extend(events);
                    if before.turn() == Turn::Computer {
                        reply.replies.push(recorded);
                    }
                }
                News::Said(speech) => reply.said.push(speech),
                News::Jumped | News::Changed | News::Remembered(_) | News::Scenes(_) => {}
            }
        }
        reply.problems = [library.errors(), session.problems()].concat();
        writeln!(out, "{}", if json { reply.to_json(&session).to_string() } else { reply.to_text(&session) })?;
        out.flush()?;
        if finished {
            return Ok(());
        }
        let Some(line) = read_line(&mut input)? else { return Ok(()) };

        reply = Reply::default();
        if library.catch_up() == Some(Reload::Loaded) {
            reply.notices.push(session.adopt(library.pack().clone()).unwrap_or(Message::new("reload.done")));
            session.settle();
        }
        finished = line.eq_ignore_ascii_case("quit");
        if finished && !json {
            return Ok(());
        }
        reply.refusal = execute(&line, &mut session, &mut reply).err();
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned()))
}

fn execute(line: &str, session: &mut Session, reply: &mut Reply) -> Result<(), Message> {
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
    let aids = [Command::Undo, Command::Redo, Command::Replay, Command::Look, Command::Hint];
    if let Some(aid) = aids.into_iter().find(|aid| word.eq_ignore_ascii_case(&aid.id()))
        && !session.content().about.interface.allows(aid)
    {
        return Err(
            Message::new("play.not_here").with_message("command", Message::new(format!("command.{}", aid.id())))
        );
    }
    match (word.to_lowercase().as_str(), rest) {
        ("state" | "quit", "") => {}
        ("", _) => return Err(Message::new("text.help")),
        ("help", "") => reply.notices.push(Message::new("text.help")),
        ("undo", "") => session.undo()?,
        ("redo", "") => session.redo()?,
        ("replay", "") => session.replay(),
        ("look", "") => session.toggle_look(),
        ("restore", "") => session.restore()?,
        ("hint", "") => {
            let hint = session.hint_search().ok_or(Message::new("refused.no_hint"))?.run(Arc::default());
            session.take_hint(&hint);
            reply.hint = Some(hint);
        }
        ("save", "") => return Err(Message::new("text.save_where")),
        ("save", file) => {
            let file = file.strip_prefix('"').and_then(|file| file.strip_suffix('"')).unwrap_or(file);
            session.save(Path::new(file))?;
            reply.notices.push(Message::new("chooser.saved").with("file", file));
        }
        _ => session.play(line)?,
    }
    Ok(())
}

impl Reply {
    fn to_json(&self, session: &Session) -> Value {
        let strings = session.strings();
        let said = self.said.iter().map(|speech| {
            json!({
                "speaker": speech.speaker,
                "text": speech.text,
                "mood": speech.mood,
                "line": speech.line,
                "trigger": speech.trigger,
                "sound": speech.sound.as_ref().map(|sound| session.pack().recording(sound)),
            })
        });
        let mut reply = json!({"ok": self.refusal.is_none()});
        if let Some(refusal) = &self.refusal {
            reply["error"] = strings.say(refusal).into();
        }
        if let Some(hint) = &self.hint {
            reply["hint"] = json!(hint.wish);
            reply["outlook"] = super::solve::verdict_name(&hint.verdict).into();
        }
        reply["state"] = session.state();
        reply["events"] = json!(self.events);
        reply["said"] = said.collect();
        reply["problems"] = self.problems.iter().map(Problem::to_string).collect();
        reply["replies"] = json!(self.replies);
        reply["notices"] = self.notices.iter().map(|notice| strings.say(notice)).collect();
        reply
    }

    fn to_text(&self, session: &Session) -> String {
        let (strings, position) = (session.strings(), session.position());
        let mut lines = Vec::new();
        for problem in &self.problems {
            lines.push(format!("! {problem}"));
            if problem.excerpt.get().is_some()
                && let Some(source) = diagnostic::source_line(problem)
            {
                lines.push(source);
            }
        }
        lines.extend(self.notices.iter().chain(&self.refusal).map(|notice| strings.say(notice)));
        if self.refusal.is_some() {
            return lines.join("\n");
        }
        let (view, options) = (position.view(session.is_looking()), session.options());
        let heading = format!(
            "{}   {}",
            text::tally(&view, strings),
            strings.say(&Message::new("play.seed").with("seed", options.seed.0))
        );
        lines.extend([String::new(), heading.trim().into(), text::board(&view)]);
        let mut told = text::legend(&view, strings);
        if let Some(fortune) = session.fortune() {
            told.push(Message::new("text.fortune").with("text", fortune));
        }
        told.extend(self.replies.iter().map(|played| Message::new("text.computer_played").with("move", played)));
        for speech in &self.said {
            let name = session
                .content()
                .dialogue
                .speakers
                .get(&speech.speaker)
                .map_or(speech.speaker.as_str(), |speaker| &speaker.name);
            told.push(Message::new("text.says").with("speaker", name).with("text", &speech.text));
        }
        if let Some(hint) = &self.hint {
            told.push(hint.message());
        }
        told.push(view.prompt);
        if let Some(finding) = session.post_mortem().and_then(|search| search.run(Arc::default())) {
            told.push(finding.message());
        }
        let legal = position.legal();
        if !legal.is_empty() {
            let listed = legal[..legal.len().min(MOVES_LISTED)].join(", ");
            let more = if legal.len() > MOVES_LISTED { ", …" } else { "" };
            told.push(Message::new("text.legal").with("moves", listed + more));
        }
        lines.extend(told.iter().map(|message| strings.say(message)));
        lines.join("\n")
    }
}
