//! A file's keys, as fields that write to the mod.

use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::editing::{Field, FieldKind, Form, Writer};
use cavein_rules::Message;
use egui::{Id, Label, RichText, TextEdit, Ui, vec2};

use super::context::Context;

const LABEL_WIDTH: f32 = 130.0;

#[derive(Default)]
pub(super) struct FormView {
    /// What the form was read from.
    subject: Option<(Arc<Pack>, String)>,
    form: Option<Form>,
    /// The keys of the field being typed in, and what it holds so far. A reload leaves it alone.
    typing: Option<(Vec<String>, String)>,
}

impl FormView {
    /// `read` is called whenever the pack or the `subject` has changed. False if it gave no form.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        subject: &str,
        read: impl FnOnce(Option<&mut Writer>) -> Option<Form>,
    ) -> bool {
        let pack = &cx.gfx.pack;
        self.typing.take_if(|_| self.subject.as_ref().is_some_and(|(_, known)| known != subject));
        if !self.subject.as_ref().is_some_and(|(known, of)| Arc::ptr_eq(known, pack) && of == subject) {
            self.form = read(cx.writer.as_deref_mut());
            self.subject = Some((pack.clone(), subject.into()));
        }
        let Some(Form { file, fields }) = &mut self.form else { return false };
        for field in fields {
            let row = ui.horizontal(|ui| {
                let name = Label::new(RichText::new(field.keys.join(".")).color(cx.gfx.style.faint)).truncate();
                ui.allocate_ui_with_layout(
                    vec2(LABEL_WIDTH, 24.0),
                    egui::Layout::left_to_right(egui::Align::Center),
                    |ui| {
                        ui.set_min_width(LABEL_WIDTH);
                        ui.add(name).on_hover_text(&field.help);
                    },
                );
                edit(ui, cx, file, field, &mut self.typing)
            });
            let Some(text) = row.inner.filter(|text| *text != field.text) else { continue };
            let before = std::mem::replace(&mut field.text, text);
            let is_written = match field.change() {
                Some(change) => cx.write(file, &[change], None),
                None => {
                    let message = Message::new("bench.details.bad_value").with("key", field.keys.join("."));
                    cx.notify(message.with("value", &field.text).with("help", &field.help));
                    false
                }
            };
            if !is_written {
                field.text = before;
            }
        }
        true
    }
}

/// Gives the field's text once the designer has finished with it.
fn edit(
    ui: &mut Ui,
    cx: &Context,
    file: &str,
    field: &Field,
    typing: &mut Option<(Vec<String>, String)>,
) -> Option<String> {
    if let FieldKind::Choice(choices) = &field.kind {
        let labels = [&[cx.gfx.text("bench.details.unset")], &choices[..]].concat();
        let chosen = choices.iter().position(|choice| *choice == field.text).map_or(0, |at| at + 1);
        let at = cx.gfx.choice(ui, &labels, Some(chosen))?;
        return Some(if at == 0 { String::new() } else { labels[at].clone() });
    }
    let typed = typing.as_ref().filter(|(keys, _)| *keys == field.keys);
    let mut text = typed.map_or(&field.text, |(_, text)| text).clone();
    let widget = TextEdit::singleline(&mut text).id(Id::unique((file, &field.keys))).desired_width(f32::INFINITY);
    let response = ui.add(widget).on_hover_text(&field.help);
    if response.changed() {
        *typing = Some((field.keys.clone(), text));
    }
    typing.take_if(|(keys, _)| *keys == field.keys && !response.has_focus()).map(|(_, text)| text)
}
