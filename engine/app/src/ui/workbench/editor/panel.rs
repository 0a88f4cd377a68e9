//! The level editor's panel: playtesting and saving, the verdict, and the pages below it.

use cavein_host::design::Survey;
use cavein_host::editing::Form;
use cavein_host::session::Session;
use egui::{Id, TextEdit, Ui};

use super::state::{Editor, Page};
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::scrolling;
use crate::ui::workbench::conflict::{self, Resolution};
use crate::ui::workbench::context::Context;

const PAGES: [(Page, &str); 5] = [
    (Page::Paint, "bench.page.paint"),
    (Page::Details, "bench.page.details"),
    (Page::Solution, "bench.page.solution"),
    (Page::Suggestions, "bench.page.suggestions"),
    (Page::Playtests, "bench.page.playtests"),
];

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Playtest,
    BackToEditor,
    Save,
    Undo,
    Redo,
}

impl Editor {
    pub(crate) fn show_panel(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session, survey: &Survey) {
        let gfx = cx.gfx;
        // A line begun with the keys ends when the mouse takes over.
        if self.gesture.as_ref().is_some_and(|gesture| gesture.is_by_keys)
            && ui.input(|input| input.pointer.any_pressed())
        {
            self.release(&mut cx.actions);
        }
        if self.follow_files(session, cx) {
            let kept = match conflict::show(ui, gfx, &self.document.current.id) {
                Some(Resolution::KeepMine) => Some(self.document.sketch()),
                Some(Resolution::TakeTheirs) => self.document.on_file(&gfx.pack),
                None => None,
            };
            if let Some(sketch) = kept {
                self.document.reload(&sketch, &gfx.pack, &mut cx.actions);
            }
        }
        self.toolbar(ui, cx);
        if self.playtesting {
            return gfx.note(ui, gfx.text("bench.playtesting"));
        }
        self.name(ui, gfx, &mut cx.actions);
        self.analysis.show_verdict(ui, gfx);
        if let Some(page) = gfx.options(ui, &PAGES, Some(self.page)) {
            self.page = page;
        }
        ui.push_id(self.page as u8, |ui| {
            scrolling(ui, ui.available_height(), |ui| match self.page {
                Page::Paint => self.show_paint(ui, cx, session),
                Page::Details => self.show_details(ui, cx),
                Page::Solution => self.analysis.show_solution(ui, gfx),
                Page::Suggestions => self.show_suggestions(ui, cx),
                Page::Playtests => self.playtests.show(ui, cx, survey.level(&self.document.current.id)),
            });
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        let tools: &[(Button, &str)] = if self.playtesting {
            &[(Button::BackToEditor, "bench.back_to_editor"), (Button::Save, "bench.save")]
        } else {
            &[
                (Button::Playtest, "bench.playtest"),
                (Button::Save, "bench.save"),
                (Button::Undo, "command.undo"),
                (Button::Redo, "command.redo"),
            ]
        };
        match cx.gfx.options(ui, tools, Some(tools[0].0)) {
            Some(Button::Playtest) => {
                self.playtesting = self.check(cx).is_ok();
                cx.actions.push(Action::start(self.options(cx)));
            }
            Some(Button::BackToEditor) => self.playtesting = false,
            Some(Button::Save) => self.save(cx),
            Some(Button::Undo) => self.document.undo(&mut cx.actions),
            Some(Button::Redo) => self.document.redo(&mut cx.actions),
            None => {}
        }
    }

    fn name(&mut self, ui: &mut Ui, gfx: &Gfx, actions: &mut Vec<Action>) {
        let document = &mut self.document;
        ui.horizontal(|ui| {
            gfx.note(ui, gfx.text("bench.id"));
            let mut id = document.current.id.clone();
            // Named, so that it keeps the focus when a banner comes or goes above it.
            let field = TextEdit::singleline(&mut id).id(Id::unique("layout id")).char_limit(64).desired_width(200.0);
            if ui.add(field).changed() {
                if let Some(joining) = self.joining.as_mut().filter(|joining| **joining == document.current.id) {
                    joining.clone_from(&id);
                }
                document.rename(id, actions);
            }
            let is_saved = !document.unsaved && document.current.began_from.is_some();
            let state = gfx.text(if is_saved { "bench.saved" } else { "bench.unsaved" });
            ui.add(egui::Label::new(egui::RichText::new(state).small().color(gfx.style.faint)).truncate());
        });
    }

    fn show_details(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (pack, id) = (cx.gfx.pack.clone(), &self.document.current.id);
        let game = pack.games.get(&self.document.game);
        if !self.details.show(ui, cx, id, |writer| Form::of_layout(&pack, game?, id, writer)) {
            cx.gfx.note(ui, cx.gfx.text("bench.details.save_first"));
        }
    }
}
