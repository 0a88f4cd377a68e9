//! What the level editor holds, and checking and saving its level.

use std::collections::BTreeSet;

use cavein_host::GameContent;
use cavein_host::editing::{Change, Clip, Form, LevelEdit};
use cavein_host::session::{Options, Session, Sketch, Unplayable};
use cavein_host::store::Home;
use cavein_rules::{Cell, Grid, Message, Seed};

use super::analysis::Analysis;
use super::document::{Document, Snapshot};
use super::playtests::Playtests;
use super::suggestions::Suggester;
use super::tools::{Gesture, Tool};
use crate::ui::board::{Camera, Geometry};
use crate::ui::games::usual_options;
use crate::ui::workbench::context::Context;
use crate::ui::workbench::form::FormView;

/// The part of the panel that is in sight, which also decides what is drawn over the canvas.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    Paint,
    Details,
    Solution,
    Suggestions,
    Playtests,
}

/// What the canvas can be begun again from.
#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    Blank,
    /// A blank one, which joins the levels that are played in order when it is first saved.
    NextLevel,
    InPlay,
    Layout(String),
}

pub(crate) struct Editor {
    pub(crate) document: Document,
    pub(super) analysis: Analysis,
    pub(super) suggester: Suggester,
    pub(super) playtests: Playtests,
    pub(super) details: FormView,
    pub(super) page: Page,
    pub(crate) playtesting: bool,
    /// False while the canvas only shows the level that is chosen in the list.
    pub(crate) is_in_hand: bool,
    /// The numbered level that it is played as.
    pub(super) level: u32,
    /// The id of a `Source::NextLevel` that has not been saved yet.
    pub(super) joining: Option<String>,
    /// A source that has been chosen once, over unsaved work.
    abandoning: Option<(Source, Sketch)>,

    pub(super) camera: Camera,
    pub(crate) geometry: Option<Geometry>,
    pub(super) cursor: Option<Cell>,
    /// The keys have moved the cursor, so the camera follows it.
    pub(super) follows_cursor: bool,
    pub(super) tool: Tool,
    /// A brush's place in the palette; past the brushes come the starts.
    pub(super) brush: usize,
    pub(super) gesture: Option<Gesture>,
    pub(super) selection: BTreeSet<Cell>,
    pub(super) copied: Option<Clip>,
    /// Suggestions leave these as they are.
    pub(super) locked: BTreeSet<Cell>,
}

impl Editor {
    /// `None` for a game with no palette.
    pub(crate) fn new(session: &Session, home: Option<&Home>) -> Option<Self> {
        let content = session.content();
        let palette = content.features.palette.clone()?;
        let id = layout_played(session).unwrap_or_else(|| unused_id(content));
        let began_from = content.sketch(&id);
        // A game that has outlived a change of palette has a map that can no longer be painted.
        let canvas =
            palette.canvas(&began_from.clone().unwrap_or(session.sketch())).unwrap_or_else(|| palette.blank(5, 5));
        let mut camera = Camera::default();
        camera.show_whole();
        Some(Self {
            brush: 1.min(palette.brushes.len() - 1),
            document: Document::new(&content.id, palette, Snapshot { canvas, id, began_from, copy_of: None }, home),
            analysis: Analysis::default(),
            playtesting: false,
            geometry: None,
            level: if content.depth() > 1 { session.position().stage() } else { 1 },
            suggester: Suggester::default(),
            playtests: Playtests::default(),
            details: FormView::default(),
            page: Page::Paint,
            is_in_hand: true,
            joining: None,
            abandoning: None,
            camera,
            cursor: None,
            follows_cursor: false,
            tool: Tool::Brush,
            gesture: None,
            selection: BTreeSet::new(),
            copied: None,
            locked: BTreeSet::new(),
        })
    }

    pub(crate) fn id(&self) -> &str {
        &self.document.current.id
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.analysis.is_busy() || self.suggester.is_busy()
    }

    /// True if the files have changed under unsaved work.
    pub(crate) fn follow_files(&mut self, session: &Session, cx: &mut Context) -> bool {
        if let Some(palette) = session.content().features.palette.clone() {
            self.document.follow_palette(palette);
        }
        self.level = self.level.clamp(1, session.content().depth());
        self.document.follow_files(&cx.gfx.pack, &mut cx.actions)
    }

    /// Over unsaved work it warns first, and is false.
    pub(crate) fn begin_from(&mut self, source: Source, cx: &mut Context, session: &Session) -> bool {
        let wish = Some((source.clone(), self.document.sketch()));
        if self.document.unsaved && self.abandoning != wish {
            self.abandoning = wish;
            cx.notify(Message::new("bench.abandon"));
            return false;
        }
        self.abandoning = None;
        let (pack, document) = (&cx.gfx.pack, &mut self.document);
        let content = pack.games.get(&document.game).unwrap_or(session.content());
        let new_id = unused_id(content);
        self.joining = (source == Source::NextLevel).then(|| new_id.clone());
        let (id, sketch, copy_of) = match source {
            Source::Blank | Source::NextLevel => {
                let Grid { columns, rows, .. } = document.current.canvas.grid;
                (new_id, document.palette.sketch(&document.palette.blank(columns, rows)), None)
            }
            Source::InPlay => (new_id, session.sketch(), layout_played(session)),
            Source::Layout(id) => {
                self.level = content.level_of(&id);
                (id.clone(), content.sketch(&id).unwrap_or_default(), None)
            }
        };
        document.load(id, &sketch, copy_of, pack, &mut cx.actions);
        self.playtesting = false;
        self.gesture = None;
        self.selection.clear();
        self.locked.clear();
        self.suggester = Suggester::default();
        self.camera.show_whole();
        true
    }

    /// A game on the canvas as it stands. Its seed is always the same, so that the route drawn can be played.
    pub(super) fn options(&self, cx: &Context) -> Options {
        let document = &self.document;
        Options {
            layout: Some(document.model().unwrap_or(&document.current.id).into()),
            sketch: Some(document.sketch()),
            level: self.level,
            ..usual_options(&cx.gfx.pack, cx.settings, &document.game).with_seed(Seed(1))
        }
    }

    pub(super) fn check(&self, cx: &Context) -> Result<(), Unplayable> {
        cx.gfx.pack.games.get(&self.document.game).map_or(Ok(()), |content| content.check_options(&self.options(cx)))
    }

    pub(super) fn save(&mut self, cx: &mut Context) {
        let Some(file) = self.document.palette.file(&self.document.current.id) else {
            return cx.notify(Message::new("bench.bad_id"));
        };
        if self.document.follow_files(&cx.gfx.pack, &mut cx.actions) {
            return cx.notify(Message::new("bench.conflict").with("id", &self.document.current.id));
        }
        if let Err(why) = self.check(cx) {
            return cx.warn(Message::new("bench.not_saved").with("cause", why));
        }
        let model = self.document.model().and_then(|id| self.document.palette.file(id));
        let mut changes = self.document.sketch().changes();
        changes.extend(self.outdated_keys(cx));
        if !cx.write(&file, &changes, model.as_deref()) {
            return;
        }
        if let Some(id) = self.joining.take_if(|id| *id == self.document.current.id) {
            cx.revise(&self.document.game, &id, &LevelEdit::Include);
        }
        self.document.mark_saved(&mut cx.actions);
        cx.notify(Message::new("chooser.saved").with("file", file));
    }

    /// A level that has a `par` or a `solution` is given those of its new map, where the solver knows them.
    fn outdated_keys(&self, cx: &Context) -> Vec<Change> {
        let (pack, document) = (&cx.gfx.pack, &self.document);
        let mut changes = Vec::new();
        let is_repainted = document.current.began_from.as_ref() != Some(&document.sketch());
        let Some(line) = self.analysis.line_for(&self.options(cx)).filter(|_| is_repainted) else { return changes };
        let id = document.model().unwrap_or(&document.current.id);
        let form = pack.games.get(&document.game).and_then(|game| Form::of_layout(pack, game, id, None));
        let has = |key: &str| {
            form.iter().flat_map(|form| &form.fields).any(|field| field.keys == [key] && !field.text.is_empty())
        };
        if has("par") && line.is_shortest {
            changes.push(Change::number("par", line.steps.len()));
        }
        if has("solution") {
            changes.push(Change::list("solution", line.steps.iter().map(|step| step.wish.as_str())));
        }
        changes
    }
}

/// The id of the layout in play, unless it was dealt.
fn layout_played(session: &Session) -> Option<String> {
    if session.options().daily.is_some() {
        return None;
    }
    session.options().layout.as_deref().or(session.content().usual_layout()).map(String::from)
}

fn unused_id(game: &GameContent) -> String {
    (1..).map(|number| format!("draft-{number}")).find(|id| game.sketch(id).is_none()).unwrap_or_default()
}
