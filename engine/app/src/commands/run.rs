//! `cavein run`: a command a line in, a board or a line of JSON out.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::sync::Arc;

use cavein_host::session::{Hint, News, Session, Speech};
use cavein_host::{Library, Reload, Sources};
use cavein_rules::{Event, Message, Move, Turn};
use serde_json::{Value, json};

use super::{Failure, text};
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
    problems: Vec<String>,
}

pub(super) fn run(sources: Sources, args: &GameArgs, json: bool) -> Result<(), Failure> {
    let mut library = Library::open_for(sources, Some(&args.game), || {});
    let mut session = args.session(library.pack()).map_err(|failure| failure.or_faults(library.errors()))?;
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let mut reply =
        Reply { notices: (!json).then(|| Message::new("text.help")).into_iter().collect(), ..Reply::default() };
    let mut finished = false;
    loop {
        session.settle();
        for news in session.take_news() {
            match news {
                News::Moved { recorded, before, events, .. } => {
                    reply.events.extend(events);
                    reply.replies.extend((before.turn() == Turn::Computer).then_some(recorded));
                }
                News::Said(speech) => reply.said.push(speech),
                News::Jumped | News::Changed => {}
            }
        }
        reply.problems = library.errors().iter().chain(&session.problems()).map(ToString::to_string).collect();
        writeln!(out, "{}", if json { reply.to_json(&session).to_string() } else { reply.to_text(&session) })?;
        out.flush()?;
        let Some(line) = (if finished { None } else { read_line(&mut input)? }) else { return Ok(()) };

        reply = Reply::default();
        if library.catch_up() == Some(Reload::Loaded) {
            reply.notices.push(session.adopt(library.pack().clone()).unwrap_or(Message::new("reload.done")));
            session.settle();
        }
        finished = line.eq_ignore_ascii_case("quit");
        if finished && !json {
            return Ok(());
        }
        reply.refusal = obey(&line, &mut session, &mut reply).err();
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

fn obey(line: &str, session: &mut Session, reply: &mut Reply) -> Result<(), Message> {
    let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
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
        let said = self.said.iter().map(|speech| json!({"speaker": speech.speaker, "text": speech.text, "mood": speech.mood, "line": speech.line, "trigger": speech.trigger}));
        let mut reply = json!({"ok": self.refusal.is_none()});
        self.refusal.iter().for_each(|refusal| reply["error"] = strings.say(refusal).into());
        if let Some(hint) = &self.hint {
            (reply["hint"], reply["outlook"]) = (json!(hint.wish), super::solve::verdict_name(&hint.verdict).into());
        }
        (reply["state"], reply["events"], reply["said"], reply["problems"]) =
            (session.state(), json!(self.events), said.collect(), json!(self.problems));
        reply["replies"] = json!(self.replies);
        reply["notices"] = self.notices.iter().map(|notice| strings.say(notice)).collect();
        reply
    }

    fn to_text(&self, session: &Session) -> String {
        let (strings, position) = (session.strings(), session.position());
        let mut lines: Vec<String> = self.problems.iter().map(|problem| format!("! {problem}")).collect();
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
        let mut told: Vec<Message> =
            session.fortune().map(|fortune| Message::new("text.fortune").with("text", fortune)).into_iter().collect();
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
        told.extend(self.hint.as_ref().map(Hint::message));
        told.push(view.prompt);
        told.extend(
            session.post_mortem().and_then(|search| search.run(Arc::default())).map(|finding| finding.message()),
        );
        let legal = position.legal();
        let more = if legal.len() > MOVES_LISTED { ", …" } else { "" };
        told.extend((!legal.is_empty()).then(|| {
            Message::new("text.legal").with("moves", legal[..legal.len().min(MOVES_LISTED)].join(", ") + more)
        }));
        lines.extend(told.iter().map(|message| strings.say(message)));
        lines.join("\n")
    }
}
