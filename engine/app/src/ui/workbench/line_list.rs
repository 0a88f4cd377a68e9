//! Every line of a game's dialogue, to search, with how often simulated games hear each.

use std::collections::HashMap;
use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::content::Line;
use cavein_host::session::{Options, Session, Unplayable};
use cavein_host::sim::{self, Hearing, Need, Request};
use cavein_rules::{Message, Seed};
use egui::{Align, Align2, Sense, Ui, vec2};

use super::context::Context;
use super::line_editor::{LineEditor, Outcome};
use crate::ui::action::{Action, poll_job};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;
use crate::ui::kit::text::fitted_text;

/// For each of the game's bots.
const GAMES: u64 = 100;

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    Unheard,
    Repeated,
}

const FILTERS: [(Filter, &str); 3] = [
    (Filter::All, "bench.lines.all"),
    (Filter::Unheard, "bench.lines.unheard"),
    (Filter::Repeated, "bench.lines.repeated"),
];

#[derive(Default)]
struct Counts {
    games: u64,
    lines: HashMap<String, Hearing>,
}

#[derive(Default)]
pub(super) struct LineList {
    search: String,
    filter: Filter,
    /// The content that the counts are of, or are being made of.
    counted: Option<Arc<Pack>>,
    counting: Option<Job<Result<Counts, Unplayable>>>,
    counts: Counts,
    editor: Option<LineEditor>,
    /// The line that was last deleted, which can be put back.
    deleted: Option<LineEditor>,
}

fn count(session: &Session) -> Job<Result<Counts, Unplayable>> {
    let (pack, bots) = (session.pack().clone(), session.content().bot_ids());
    let options = Options { level: 1, ..session.options().as_filed(session.content()).with_seed(Seed(1)) };
    Job::start(move |progress| {
        let mut counts = Counts::default();
        for bot in bots {
            // One core is left for the window.
            let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
            let request = Request {
                options: options.clone(),
                games: GAMES,
                bot: Some(bot),
                threads,
                first_level_only: false,
                dialogue: true,
            };
            let report = sim::simulate(&pack, &request, progress)?;
            counts.games += report.games;
            for (id, hearing) in report.lines.into_iter().flatten() {
                match counts.lines.get_mut(&id) {
                    Some(known) => known.merge(hearing),
                    None => drop(counts.lines.insert(id, hearing)),
                }
            }
        }
        Ok(counts)
    })
}

impl LineList {
    pub(super) fn is_busy(&self) -> bool {
        self.counting.is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session) {
        self.keep_counting(cx, session);
        let Some(editor) = &mut self.editor else { return self.show_list(ui, cx, session) };
        let hearing = self.counts.lines.get(&editor.id);
        let figures = hearing.map(|hearing| describe(hearing, self.counts.games));
        match editor.show(ui, cx, session, figures, hearing.and_then(|hearing| hearing.occasion.as_ref())) {
            Some(Outcome::Closed) => self.editor = None,
            Some(Outcome::Deleted) => self.deleted = self.editor.take(),
            None => {}
        }
    }

    /// The old counts stay until the new ones come.
    fn keep_counting(&mut self, cx: &mut Context, session: &Session) {
        if !self.counted.as_ref().is_some_and(|counted| Arc::ptr_eq(counted, session.pack())) {
            self.counted = Some(session.pack().clone());
            self.counting = Some(count(session));
        }
        match poll_job(&mut self.counting, cx.gfx, &mut cx.actions) {
            Some(Ok(counts)) => self.counts = counts,
            Some(Err(why)) => cx.actions.push(Action::Warn(Message::new("set_up.cannot_start").with("cause", why))),
            None => {}
        }
    }

    fn is_shown(&self, id: &str, line: &Line, words: &[String]) -> bool {
        let hearing = self.counts.lines.get(id);
        let is_wanted = match self.filter {
            Filter::All => true,
            Filter::Unheard => hearing.is_some_and(|hearing| hearing.heard == 0 && hearing.needs.is_none()),
            Filter::Repeated => hearing.is_some_and(|hearing| hearing.repeated > 0),
        };
        is_wanted && {
            let speaker = line.speaker.as_deref().unwrap_or_default();
            let all = || format!("{id} {} {speaker} {}", line.trigger, &*line.text).to_lowercase();
            words.iter().all(|word| all().contains(word))
        }
    }

    fn show_list(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session) {
        let gfx = cx.gfx;
        let search = egui::TextEdit::singleline(&mut self.search).hint_text(gfx.text("bench.lines.search"));
        ui.add(search.desired_width(f32::INFINITY));
        ui.horizontal_wrapped(|ui| {
            if gfx.small_button(ui, "bench.lines.add") {
                self.editor = Some(LineEditor::for_new_line(session));
            }
            if self.deleted.is_some() && gfx.small_button(ui, "bench.lines.put_back") {
                self.editor = self.deleted.take().map(|deleted| deleted.put_back(cx, session));
            }
        });
        self.filter = gfx.options(ui, &FILTERS, Some(self.filter)).unwrap_or(self.filter);
        let lines = &session.content().dialogue.lines;
        let words: Vec<String> = self.search.split_whitespace().map(str::to_lowercase).collect();
        let shown: Vec<_> = lines.iter().filter(|(id, line)| self.is_shown(id, line, &words)).collect();
        let status = match &self.counting {
            Some(job) => {
                gfx.redraw_in(0.25);
                Message::new("bench.lines.counting").with("percent", (job.part_done().unwrap_or(0.0) * 100.0) as u8)
            }
            None => Message::new("bench.lines.counted").with("games", self.counts.games),
        };
        gfx.note(ui, gfx.say(&status.with("shown", shown.len()).with("lines", lines.len())));
        let height = 46.0 * gfx.style.zoom;
        let area = egui::ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.clip_rect().bottom() - ui.cursor().top() - 8.0);
        area.show_rows(ui, height, shown.len(), |ui, range| {
            for (id, line) in &shown[range] {
                if row(ui, gfx, id, line, self.counts.lines.get(*id), height) {
                    self.editor = Some(LineEditor::open(id));
                }
            }
        });
    }
}

fn describe(hearing: &Hearing, games: u64) -> Message {
    match (hearing.heard, hearing.needs) {
        (0, Some(Need::Aid)) => Message::new("bench.lines.needs_aid"),
        (0, Some(Need::Player)) => Message::new("bench.lines.needs_player"),
        (0, None) => Message::new("bench.lines.never").with("games", games),
        _ => Message::new("bench.lines.heard")
            .with("heard", hearing.heard)
            .with("games", games)
            .with("repeated", hearing.repeated),
    }
}

/// True when it is pressed.
fn row(ui: &mut Ui, gfx: &Gfx, id: &str, line: &Line, hearing: Option<&Hearing>, height: f32) -> bool {
    let style = gfx.style;
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, id));
    let painter = ui.painter();
    let is_lit = response.hovered() || response.has_focus();
    painter.rect_filled(area, 6.0, if is_lit { style.border } else { style.raised.gamma_multiply(0.5) });
    let (figure, colour) = match hearing {
        Some(hearing) if hearing.repeated > 0 => (format!("{} ↻{}", hearing.heard, hearing.repeated), style.accent),
        Some(hearing) if hearing.heard > 0 => (hearing.heard.to_string(), style.good),
        Some(Hearing { needs: None, .. }) => ("0".into(), style.bad),
        _ => ("–".into(), style.faint),
    };
    let inner = area.shrink2(vec2(8.0, 3.0));
    let figure = painter.text(inner.right_top(), Align2::RIGHT_TOP, figure, style.heading(15.0), colour);
    let half = inner.height() / 2.0 + 2.0;
    let name = fitted_text(
        painter,
        id,
        style.heading(15.0),
        style.faint,
        vec2(inner.width() - figure.width() - 8.0, half),
        Align::LEFT,
    );
    painter.galley(inner.min, name, style.faint);
    let mut words = egui::text::LayoutJob::simple(line.written(), style.body(16.0), style.text, inner.width());
    words.wrap.max_rows = 1;
    painter.galley(inner.left_center(), painter.layout_job(words), style.text);
    response.on_hover_text(line.written()).clicked()
}
