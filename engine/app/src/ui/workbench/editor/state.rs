//! What the level editor holds, and checking and saving its level.

use cavein_host::GameContent;
use cavein_host::editing::Canvas;
use cavein_host::session::{Options, Session, Unplayable};
use cavein_host::store::Home;
use cavein_rules::{Cell, Message, Seed};
use egui::Pos2;

use super::analysis::Analysis;
use super::document::{Document, Snapshot};
use crate::ui::board::Geometry;
use crate::ui::games::usual_options;
use crate::ui::workbench::context::Context;

/// A drag of the brush.
pub(super) struct BrushStroke {
    pub(super) before: Canvas,
    pub(super) last_place: Pos2,
}

pub(crate) struct Editor {
    pub(crate) document: Document,
    pub(crate) analysis: Analysis,
    pub(crate) playtesting: bool,
    pub(crate) geometry: Option<Geometry>,
    /// A brush's place in the palette; past the brushes come the starts.
    pub(super) brush: usize,
    /// The numbered level that it is played as.
    pub(super) level: u32,
    pub(super) shows_route: bool,
    pub(super) stroke: Option<BrushStroke>,
    pub(super) cursor: Option<Cell>,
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
        Some(Self {
            brush: 1.min(palette.brushes.len() - 1),
            document: Document::new(&content.id, palette, Snapshot { canvas, id, began_from, copy_of: None }, home),
            analysis: Analysis::default(),
            playtesting: false,
            geometry: None,
            level: if content.depth() > 1 { session.position().stage() } else { 1 },
            shows_route: false,
            stroke: None,
            cursor: None,
        })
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
        if cx.write(&file, &self.document.sketch().changes(), model.as_deref()) {
            self.document.mark_saved(&mut cx.actions);
            cx.notify(Message::new("chooser.saved").with("file", file));
        }
    }
}

/// The id of the layout in play, unless it was dealt.
pub(super) fn layout_played(session: &Session) -> Option<String> {
    if session.options().daily.is_some() {
        return None;
    }
    session.options().layout.as_deref().or(session.content().usual_layout()).map(String::from)
}

pub(super) fn unused_id(game: &GameContent) -> String {
    (1..).map(|number| format!("draft-{number}")).find(|id| game.sketch(id).is_none()).unwrap_or_default()
}
